// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

// Bugs that lie behind a payment.

/// Refunds a ticket as often as it is named.
contract TicketDesk {
    uint256 public immutable price;
    uint256 private seatsLeft;
    mapping(address => bool) private holds;

    constructor(uint256 price_, uint256 seats) {
        (price, seatsLeft) = (price_, seats);
    }

    function buy() external payable {
        require(msg.value == price && !holds[msg.sender], "not for sale");
        seatsLeft--;
        holds[msg.sender] = true;
    }

    function refund(uint256[] calldata tickets) external {
        require(holds[msg.sender] && tickets.length > 0, "no ticket");
        holds[msg.sender] = false;
        (bool sent,) = msg.sender.call{value: tickets.length * price}("");
        require(sent);
    }
}

/// Sold for ether. A transfer to oneself doubles it.
contract SoldCoin {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    function buy() external payable virtual {
        totalSupply += msg.value;
        balanceOf[msg.sender] += msg.value;
    }

    function transfer(address to, uint256 amount) external virtual returns (bool) {
        uint256 theirs = balanceOf[to];
        balanceOf[msg.sender] -= amount;
        balanceOf[to] = theirs + amount;
        return true;
    }
}

/// Only forgets to count what it sells.
contract UncountedCoin is SoldCoin {
    function buy() external payable override {
        balanceOf[msg.sender] += msg.value;
    }
}

/// Runs any depositor's code as its own.
contract PluggableBank is Bank {
    function plug(address code) external {
        require(credit[msg.sender] > 0, "not a depositor");
        (bool ok,) = code.delegatecall("");
        require(ok);
    }
}

/// The same, for a price that is never paid back.
contract SoldBank is PluggableBank {
    function withdraw() public override {}
}
