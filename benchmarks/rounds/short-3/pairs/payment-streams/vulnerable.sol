// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract PaymentStreams {
    struct Stream { address sender; address recipient; uint256 amount; uint256 withdrawn; uint256 start; uint256 end; }
    IERC20 public immutable token;
    uint256 public nextId;
    mapping(uint256 => Stream) public streams;
    mapping(address => uint256) public credit;

    constructor(IERC20 t) { token = t; }

    function create(address recipient, uint256 amount, uint256 duration) external returns (uint256 id) {
        require(recipient != address(0) && amount > 0 && duration > 0, "params");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        id = nextId++;
        streams[id] = Stream(msg.sender, recipient, amount, 0, block.timestamp, block.timestamp + duration);
    }

    function streamed(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        if (block.timestamp >= s.end) return s.amount;
        return s.amount * (block.timestamp - s.start) / (s.end - s.start);
    }

    function withdraw(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.recipient, "recipient");
        uint256 amount = streamed(id) - s.withdrawn;
        s.withdrawn += amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function cancel(uint256 id) external {
        Stream memory s = streams[id];
        require(msg.sender == s.sender, "sender");
        uint256 earned = streamed(id);
        delete streams[id];
        credit[s.sender] += s.amount - earned;
        credit[s.recipient] += earned;
    }

    function collect() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        require(token.transfer(msg.sender, amount), "transfer");
    }
}
