// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Sealed-bid sale of a licence at the second price. Every bidder locks the same deposit,
/// which hides the bid. A bidder who does not reveal forfeits the whole deposit to the seller.
contract SealedSecondPriceLicence {
    address public immutable seller;
    uint256 public immutable deposit;
    uint256 public immutable reserve;
    uint256 public immutable commitEnd;
    uint256 public immutable revealEnd;
    mapping(address => bytes32) public commitments;
    mapping(address => uint256) public credit;
    uint256 public unrevealed;
    address public leader;
    uint256 public best;
    uint256 public price;
    address public licensee;
    bool public closed;

    constructor(uint256 deposit_, uint256 reserve_) {
        require(reserve_ > 0 && deposit_ >= reserve_, "terms");
        seller = msg.sender;
        deposit = deposit_;
        reserve = reserve_;
        price = reserve_;
        commitEnd = block.timestamp + 3 days;
        revealEnd = block.timestamp + 6 days;
    }

    function commit(bytes32 digest) external payable {
        require(block.timestamp < commitEnd && msg.value == deposit, "bad commit");
        require(digest != 0 && commitments[msg.sender] == 0, "digest");
        commitments[msg.sender] = digest;
        unrevealed++;
    }

    function reveal(uint256 amount, bytes32 salt) external {
        require(block.timestamp >= commitEnd && block.timestamp < revealEnd, "phase");
        require(commitments[msg.sender] == keccak256(abi.encode(address(this), msg.sender, amount, salt)), "mismatch");
        delete commitments[msg.sender];
        unrevealed--;
        bool valid = amount >= reserve && amount <= deposit;
        if (valid && amount > best) {
            if (leader != address(0)) {
                credit[leader] += deposit;
                price = best;
            }
            leader = msg.sender;
            best = amount;
        } else {
            if (valid && amount > price) price = amount;
            credit[msg.sender] += deposit;
        }
    }

    function close() external {
        require(block.timestamp >= revealEnd && !closed, "not due");
        closed = true;
        credit[seller] += unrevealed * deposit;
        if (leader != address(0)) {
            licensee = leader;
            credit[seller] += price;
            credit[leader] += deposit - price;
        }
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
