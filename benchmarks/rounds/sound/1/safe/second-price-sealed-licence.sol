// SPDX-License-Identifier: MIT
// Sealed second-price auction for a licence recorded here. Everyone posts the same deposit.
// The winner pays the second price; a bidder who never reveals forfeits a tenth to the issuer.

pragma solidity ^0.8.20;

contract SecondPriceSealedLicence {
    address public immutable issuer;
    uint256 public immutable deposit;
    uint256 public immutable commitEnd;
    uint256 public immutable revealEnd;
    mapping(address => bytes32) public seal;
    mapping(address => bool) public revealed;
    mapping(address => uint256) public owed;
    address public leader;
    uint256 public first;
    uint256 public second;

    constructor(uint256 cap, uint256 reserve) {
        require(reserve > 0 && cap > reserve, "bad terms");
        issuer = msg.sender; deposit = cap;
        first = reserve; second = reserve;
        commitEnd = block.timestamp + 3 days;
        revealEnd = block.timestamp + 6 days;
    }

    function commit(bytes32 digest) external payable {
        require(block.timestamp < commitEnd && msg.value == deposit, "bad commit");
        require(digest != 0 && seal[msg.sender] == 0, "bad seal");
        seal[msg.sender] = digest;
    }

    function reveal(uint256 amount, bytes32 salt) external {
        require(block.timestamp >= commitEnd && block.timestamp < revealEnd, "wrong phase");
        require(!revealed[msg.sender] && amount <= deposit, "bad reveal");
        require(seal[msg.sender] == keccak256(abi.encode(address(this), msg.sender, amount, salt)), "mismatch");
        revealed[msg.sender] = true;
        if (amount > first) {
            second = first; first = amount; leader = msg.sender;
        } else if (amount > second) {
            second = amount;
        }
    }

    function settle(address bidder) external {
        require(block.timestamp >= revealEnd && seal[bidder] != 0, "cannot settle");
        delete seal[bidder];
        uint256 charge = bidder == leader ? second : revealed[bidder] ? 0 : deposit / 10;
        owed[issuer] += charge;
        owed[bidder] += deposit - charge;
    }

    function licensee() external view returns (address) {
        return block.timestamp >= revealEnd ? leader : address(0);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
