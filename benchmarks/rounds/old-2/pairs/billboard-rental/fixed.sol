pragma solidity ^0.4.24;

contract Managed {
    address public ceo = msg.sender;
    address public manager = msg.sender;

    modifier onlyCEO() {
        require(msg.sender == ceo);
        _;
    }

    modifier onlyManager() {
        require(msg.sender == manager);
        _;
    }

    function changeManager(address m) public onlyCEO {
        require(m != address(0));
        manager = m;
    }
}

contract Billboard is Managed {
    struct Slot { address tenant; uint until; string text; }
    Slot[16] public slots;
    uint constant DAILY = 30 finney;

    function rent(uint i, uint8 numDays, string text) public payable {
        require(now > slots[i].until && numDays > 0);
        require(msg.value == DAILY * numDays);
        slots[i] = Slot(msg.sender, now + uint(numDays) * 1 days, text);
    }

    function blank(uint i) public onlyManager {
        slots[i].text = "";
    }

    function takeRent() public onlyManager {
        manager.transfer(address(this).balance);
    }
}
