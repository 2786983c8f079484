// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract InvoiceEscrow {
    struct Deal {
        address payer;
        address payee;
        address arbiter;
        IERC20 token;
        uint256 amount;
        bool closed;
    }

    Deal[] public deals;
    bool private busy;

    modifier guarded() {
        require(!busy, "busy");
        busy = true;
        _;
        busy = false;
    }

    function open(address payee, address arbiter) external returns (uint256) {
        require(payee != address(0) && arbiter != address(0), "parties");
        deals.push(Deal(msg.sender, payee, arbiter, IERC20(address(0)), 0, false));
        return deals.length - 1;
    }

    function fund(uint256 id, IERC20 token, uint256 amount) external guarded {
        Deal storage d = deals[id];
        require(msg.sender == d.payer && !d.closed, "not allowed");
        require(d.amount == 0 || d.token == token, "token");
        uint256 held = token.balanceOf(address(this));
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        d.token = token;
        d.amount += token.balanceOf(address(this)) - held;
    }

    function release(uint256 id) external guarded {
        Deal storage d = deals[id];
        require(msg.sender == d.payer || msg.sender == d.arbiter, "not allowed");
        _close(d, d.payee);
    }

    function refund(uint256 id) external guarded {
        Deal storage d = deals[id];
        require(msg.sender == d.payee || msg.sender == d.arbiter, "not allowed");
        _close(d, d.payer);
    }

    function _close(Deal storage d, address to) private {
        require(!d.closed, "closed");
        d.closed = true;
        require(d.token.transfer(to, d.amount), "transfer");
    }
}
