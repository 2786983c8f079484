// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface Feed {
    function price() external view returns (uint256);
}

library Sums {
    function less(uint256 a, uint256 b) public pure returns (uint256) {
        return a - b;
    }
}

/// Made to stand behind a proxy. Two lines are marked as bugs, and tests replace them.
contract Bank {
    address public owner;
    Token public token;
    Feed public feed;
    uint256 public total;
    uint256 public seats;
    mapping(address => uint256) public credit;

    function initialise(address first, Token held, Feed prices) external {
        require(owner == address(0));
        (owner, token, feed) = (first, held, prices);
    }

    function deposit(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += amount;
        total += amount;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] = Sums.less(credit[msg.sender], amount);
        total -= amount;
        token.transfer(msg.sender, amount * feed.price() / 1e18);
    }

    function book(uint8 count) external {
        require(count <= 4); // bug: seats
        seats += count;
    }

    function divide(uint256 parts) external returns (uint256) {
        assert(parts < 3); // bug: assert
        return seats / parts;
    }
}
