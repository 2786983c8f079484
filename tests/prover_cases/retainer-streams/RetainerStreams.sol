// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract RetainerStreams {
    struct Stream {
        address payer;
        address payee;
        uint256 total;
        uint256 taken;
        uint256 start;
        uint256 duration;
    }

    uint256 public count;
    mapping(uint256 => Stream) public streams;

    function create(address payee, uint256 duration) external payable returns (uint256 id) {
        require(payee != address(0) && msg.value > 0, "bad stream");
        require(duration > 0 && duration <= 730 days, "bad duration");
        id = ++count;
        streams[id] = Stream(msg.sender, payee, msg.value, 0, block.timestamp, duration);
    }

    function streamed(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 elapsed = block.timestamp - s.start;
        return elapsed >= s.duration ? s.total : s.total * elapsed / s.duration;
    }

    function withdraw(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        uint256 amount = streamed(id) - s.taken;
        s.taken += amount;
        _pay(msg.sender, amount);
    }

    function cancel(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payer, "not payer");
        require(block.timestamp < s.start + s.duration, "finished");
        uint256 refund = s.total - s.taken;
        s.total -= refund;
        s.duration = 0;
        _pay(msg.sender, refund);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
