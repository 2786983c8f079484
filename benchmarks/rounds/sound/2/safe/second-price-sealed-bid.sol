// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Sealed second-price auction for a broadcast slot. Everybody posts the same deposit.
// The winner pays the second price; a bidder who does not reveal forfeits the deposit to a charity.
contract SecondPriceSealedBid {
    address public immutable seller;
    address public immutable charity;
    uint256 public immutable deposit;
    uint256 public immutable commitEnd;
    uint256 public immutable revealEnd;
    address public winner;
    uint256 public best;
    uint256 public second;
    uint256 public unrevealed;
    bool public settled;
    mapping(address => bytes32) public commitments;
    mapping(address => uint256) public credit;

    constructor(address charity_, uint256 deposit_) {
        require(charity_ != address(0) && deposit_ > 0, "bad terms");
        seller = msg.sender;
        charity = charity_;
        deposit = deposit_;
        commitEnd = block.timestamp + 3 days;
        revealEnd = block.timestamp + 6 days;
    }

    function commit(bytes32 digest) external payable {
        require(block.timestamp < commitEnd && msg.value == deposit, "bad commit");
        require(digest != 0 && commitments[msg.sender] == 0, "bad digest");
        commitments[msg.sender] = digest;
        unrevealed++;
    }

    function reveal(uint256 amount, bytes32 salt) external {
        require(block.timestamp >= commitEnd && block.timestamp < revealEnd, "not reveal time");
        require(commitments[msg.sender] == keccak256(abi.encode(address(this), msg.sender, amount, salt)), "mismatch");
        delete commitments[msg.sender];
        unrevealed--;
        if (amount > deposit || amount <= best) {
            if (amount <= deposit && amount > second) second = amount;
            credit[msg.sender] += deposit;
            return;
        }
        if (winner != address(0)) credit[winner] += deposit;
        second = best;
        best = amount;
        winner = msg.sender;
    }

    function settle() external {
        require(block.timestamp >= revealEnd && !settled, "cannot settle");
        settled = true;
        credit[charity] += unrevealed * deposit;
        if (winner != address(0)) {
            credit[seller] += second;
            credit[winner] += deposit - second;
        }
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
