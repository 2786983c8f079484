// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// Sells tickets for a week. The winner follows from the hash of a block that is chosen after sales end.
/// It looks like theft when a stranger wins the pot, but it is a fair bet.
contract Raffle {
    uint256 public constant PRICE = 1 ether;

    uint256 public immutable endsAt = block.timestamp + 7 days;
    uint256 public drawBlock;
    address[] public tickets;
    address public winner;

    function enter() external payable {
        require(block.timestamp < endsAt, "sales have ended");
        require(msg.value == PRICE, "wrong price");
        tickets.push(msg.sender);
    }

    /// A block's hash is kept for 256 blocks. If nobody draws in that time, another block is chosen.
    function close() external {
        require(block.timestamp >= endsAt && winner == address(0), "not now");
        require(drawBlock == 0 || block.number > drawBlock + 256, "a draw is pending");
        drawBlock = block.number + 1;
    }

    function draw() external {
        require(winner == address(0) && drawBlock != 0 && blockhash(drawBlock) != 0, "not now");
        winner = tickets[uint256(blockhash(drawBlock)) % tickets.length];
    }

    function collect() external {
        require(msg.sender == winner, "not the winner");
        (bool sent,) = msg.sender.call{value: address(this).balance}("");
        require(sent, "payment failed");
    }
}
