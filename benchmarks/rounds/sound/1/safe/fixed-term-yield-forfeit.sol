// SPDX-License-Identifier: MIT
// Ninety-day deposits earn 3%, reserved in advance from a sponsor's budget.
// Breaking a deposit forfeits the interest and 1% of principal to that budget. The sponsor pays the yield.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract FixedTermYieldForfeit {
    struct Deposit { address owner; uint256 principal; uint256 interest; uint256 matures; }
    IERC20 public immutable token;
    address public immutable sponsor;
    uint256 public budget;
    Deposit[] public deposits;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; sponsor = msg.sender; }

    function fund(uint256 amount) external lock {
        require(msg.sender == sponsor, "not sponsor");
        budget += amount;
        _pull(token, amount);
    }

    function defund(uint256 amount) external lock {
        require(msg.sender == sponsor, "not sponsor");
        budget -= amount;
        _push(token, sponsor, amount);
    }

    function open(uint256 amount) external lock returns (uint256) {
        uint256 interest = amount * 3 / 100;
        require(interest > 0 && interest <= budget, "no capacity");
        budget -= interest;
        deposits.push(Deposit(msg.sender, amount, interest, block.timestamp + 90 days));
        _pull(token, amount);
        return deposits.length - 1;
    }

    function close(uint256 id, bool acceptPenalty) external lock {
        Deposit memory d = deposits[id];
        require(msg.sender == d.owner, "not yours");
        delete deposits[id];
        uint256 out = d.principal + d.interest;
        if (block.timestamp < d.matures) {
            require(acceptPenalty, "not matured");
            uint256 lost = d.interest + d.principal / 100;
            budget += lost;
            out -= lost;
        }
        _push(token, msg.sender, out);
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
