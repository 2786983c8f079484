pragma solidity ^0.4.24;

contract DeedAuction {
    address public seller;
    address public deedHolder;
    string public deed;
    address public leader;
    uint public topBid;
    uint public reserve;
    uint public endTime;
    bool public ended;
    mapping (address => uint) public credit;

    constructor(string _deed, uint _reserve, uint _days) public {
        seller = msg.sender;
        deedHolder = msg.sender;
        deed = _deed;
        reserve = _reserve;
        endTime = now + _days * 1 days;
    }

    function bid() public payable {
        require(now < endTime);
        require(msg.value >= reserve && msg.value > topBid);
        if (leader != 0) {
            credit[leader] += topBid;
        }
        leader = msg.sender;
        topBid = msg.value;
    }

    function finish() public {
        require(now >= endTime && !ended);
        ended = true;
        if (leader == 0) return;
        deedHolder = leader;
        credit[seller] += topBid;
    }

    function withdraw() public {
        uint c = credit[msg.sender];
        credit[msg.sender] = 0;
        msg.sender.transfer(c);
    }
}
