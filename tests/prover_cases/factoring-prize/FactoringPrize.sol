// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// A prize for a non-trivial factor of a number. Commit first, so that a revealed answer cannot be copied.
contract FactoringPrize {
    struct Commitment { bytes32 seal; uint256 at; }
    address public immutable sponsor = msg.sender;
    uint256 public immutable expiry = block.timestamp + 90 days;
    uint256 public immutable number;
    uint256 public factor;
    mapping(address => Commitment) public commitments;

    constructor(uint256 number_) payable {
        require(number_ > 3 && msg.value > 0, "bad puzzle");
        number = number_;
    }

    function commit(bytes32 seal) external {
        require(block.timestamp < expiry, "expired");
        commitments[msg.sender] = Commitment(seal, block.timestamp);
    }

    function solve(uint256 p, bytes32 salt) external {
        Commitment memory c = commitments[msg.sender];
        require(factor == 0 && block.timestamp >= c.at + 1 hours, "solved or too soon");
        require(c.seal == keccak256(abi.encode(msg.sender, p, salt)), "wrong seal");
        require(p > 1 && p < number && number % p == 0, "not a factor");
        factor = p;
        _pay(msg.sender, address(this).balance);
    }

    function reclaim() external {
        require(msg.sender == sponsor && block.timestamp > expiry + 2 days, "not yet");
        _pay(sponsor, address(this).balance);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
