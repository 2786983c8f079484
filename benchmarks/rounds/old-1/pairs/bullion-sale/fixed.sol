pragma solidity ^0.4.24;

contract GoldToken {
    function transfer(address _to, uint _value) public returns (bool);
}

contract BullionSale {
    uint constant UNIT = 10 ** 18;
    GoldToken public gold;
    address public dealer;
    uint128 public weiPerOunce;
    bool public halted;

    event Sold(address buyer, uint amount, uint cost);

    modifier onlyDealer() { require(msg.sender == dealer); _; }

    function BullionSale(address _gold, uint128 _price) public {
        dealer = msg.sender;
        gold = GoldToken(_gold);
        weiPerOunce = _price;
    }

    function setPrice(uint128 _price) public onlyDealer { weiPerOunce = _price; }
    function setHalted(bool _halted) public onlyDealer { halted = _halted; }

    function buy(uint amount) public payable {
        require(!halted && amount <= 1000 * UNIT);
        uint cost = (amount * weiPerOunce + UNIT - 1) / UNIT;
        require(msg.value == cost);
        require(gold.transfer(msg.sender, amount));
        Sold(msg.sender, amount, cost);
    }

    function takeEther() public onlyDealer {
        dealer.transfer(this.balance);
    }

    function takeStock(uint amount) public onlyDealer {
        require(gold.transfer(dealer, amount));
    }
}
