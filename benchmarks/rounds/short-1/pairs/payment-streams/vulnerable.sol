// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PaymentStreams {
    struct Stream {
        address payee;
        uint40 start;
        uint40 duration;
        uint128 rate;
        uint256 paid;
    }

    IERC20 public immutable token;
    Stream[] public streams;

    event Opened(uint256 indexed id, address indexed payee, uint256 funded);

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address payee, uint128 rate, uint40 duration) external returns (uint256 id) {
        require(payee != address(0) && rate > 0 && duration > 0, "terms");
        uint256 funded;
        unchecked {
            funded = rate * duration;
        }
        id = streams.length;
        streams.push(Stream(payee, uint40(block.timestamp), duration, rate, 0));
        require(token.transferFrom(msg.sender, address(this), funded), "transfer");
        emit Opened(id, payee, funded);
    }

    function available(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 elapsed = block.timestamp - s.start;
        if (elapsed > s.duration) elapsed = s.duration;
        return elapsed * s.rate - s.paid;
    }

    function withdraw(uint256 id, uint256 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "payee");
        require(amount <= available(id), "amount");
        s.paid += amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }
}
