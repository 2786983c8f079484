pragma solidity ^0.4.24;

contract ArtworkAuction {
    address public seller;
    address public titleHolder;
    string public ipfsHash;
    uint public endTime;
    uint public reserve;
    address public leader;
    uint public topBid;
    bool public closed;
    mapping (address => uint) public credit;

    event NewBid(address bidder, uint amount);

    constructor(string _hash, uint _reserve, uint _days) public {
        seller = msg.sender;
        titleHolder = msg.sender;
        ipfsHash = _hash;
        reserve = _reserve;
        endTime = now + _days * 1 days;
    }

    function bid() public payable {
        require(now < endTime);
        require(msg.value >= reserve && msg.value > topBid + topBid / 20);
        if (leader != 0) {
            leader.transfer(topBid);
        }
        leader = msg.sender;
        topBid = msg.value;
        if (endTime - now < 15 minutes) endTime = now + 15 minutes;
        emit NewBid(msg.sender, msg.value);
    }

    function close() public {
        require(now >= endTime && !closed);
        closed = true;
        if (leader != 0) {
            titleHolder = leader;
            credit[seller] += topBid;
        }
    }

    function withdraw() public {
        uint amount = credit[msg.sender];
        credit[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
