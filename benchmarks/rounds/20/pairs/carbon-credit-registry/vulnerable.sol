// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract CarbonRegistry {
    struct Bid { address buyer; uint256 vintage; uint256 tonnes; uint256 price; }

    address public immutable verifier;
    Bid[] public bids;
    mapping(bytes32 => bool) public reportUsed;
    mapping(uint256 => mapping(address => uint256)) public balanceOf;
    mapping(address => mapping(address => bool)) public isBroker;
    mapping(address => uint256) public retiredBy;

    event Moved(uint256 indexed vintage, address indexed from, address indexed to, uint256 tonnes);

    constructor(address verifier_) {
        verifier = verifier_;
    }

    function issue(bytes32 report, uint256 vintage, address project, uint256 tonnes) external {
        require(msg.sender == verifier && !reportUsed[report], "not issuable");
        reportUsed[report] = true;
        balanceOf[vintage][project] += tonnes;
        emit Moved(vintage, address(0), project, tonnes);
    }

    function setBroker(address broker, bool allowed) external {
        isBroker[msg.sender][broker] = allowed;
    }

    function transferFrom(address from, address to, uint256 vintage, uint256 tonnes) external {
        require(from == msg.sender || isBroker[from][msg.sender], "not allowed");
        _move(from, to, vintage, tonnes);
    }

    function retire(uint256 vintage, uint256 tonnes) external {
        balanceOf[vintage][msg.sender] -= tonnes;
        retiredBy[msg.sender] += tonnes;
        emit Moved(vintage, msg.sender, address(0), tonnes);
    }

    function bid(uint256 vintage, uint256 tonnes, uint256 price) external payable {
        require(msg.value > 0 && msg.value == tonnes * price, "value");
        bids.push(Bid(msg.sender, vintage, tonnes, price));
    }

    function cancelBid(uint256 id) external {
        Bid memory b = bids[id];
        require(b.buyer == msg.sender, "not buyer");
        delete bids[id];
        _send(b.tonnes * b.price);
    }

    function fill(uint256 id, uint256 tonnes) external {
        Bid storage b = bids[id];
        b.tonnes -= tonnes;
        _move(msg.sender, b.buyer, b.vintage, tonnes);
        _send(tonnes * b.price);
    }

    function _move(address from, address to, uint256 vintage, uint256 tonnes) private {
        require(to != address(0), "recipient");
        uint256 fromBalance = balanceOf[vintage][from];
        uint256 toBalance = balanceOf[vintage][to];
        require(fromBalance >= tonnes, "balance");
        balanceOf[vintage][from] = fromBalance - tonnes;
        balanceOf[vintage][to] = toBalance + tonnes;
        emit Moved(vintage, from, to, tonnes);
    }

    function _send(uint256 amount) private {
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }
}
