// SPDX-License-Identifier: MIT
// A single lender lends an 18-decimal stablecoin against ether, priced by a trusted feed.
// Below 130% cover anyone may repay debt and take collateral at a 7% bonus; the lender bears bad debt.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFeed {
    // Stablecoin per ether, scaled by 1e18.
    function latest() external view returns (uint256 price, uint256 updatedAt);
}

contract EtherBackedCreditDesk {
    IERC20 public immutable stable;
    IFeed public immutable feed;
    address public immutable lender;
    uint256 public cash;
    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debt;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 s, IFeed f) { stable = s; feed = f; lender = msg.sender; }

    function fund(uint256 amount) external lock {
        require(msg.sender == lender, "not lender");
        cash += amount;
        _pull(stable, amount);
    }

    function defund(uint256 amount) external lock {
        require(msg.sender == lender, "not lender");
        cash -= amount;
        _push(stable, lender, amount);
    }

    function borrow(uint256 amount) external payable lock {
        collateral[msg.sender] += msg.value;
        debt[msg.sender] += amount + (amount + 99) / 100; // 1% origination fee
        cash -= amount;
        require(amount == 0 || (debt[msg.sender] >= 100e18 && _covered(msg.sender, 160)), "unsafe loan");
        _push(stable, msg.sender, amount);
    }

    function repay(uint256 amount, uint256 release) external lock {
        debt[msg.sender] -= amount;
        collateral[msg.sender] -= release;
        cash += amount;
        require(debt[msg.sender] == 0 || debt[msg.sender] >= 100e18, "dust debt");
        require(release == 0 || _covered(msg.sender, 160), "unsafe release");
        if (amount > 0) _pull(stable, amount);
        if (release > 0) _send(msg.sender, release);
    }

    function liquidate(address who, uint256 maxPay, uint256 minEther) external lock {
        require(!_covered(who, 130), "healthy");
        uint256 p = _price();
        uint256 pay = debt[who];
        uint256 seize = pay * 107e16 / p;
        if (seize > collateral[who]) {
            seize = collateral[who];
            pay = (seize * p + 107e16 - 1) / 107e16;
        }
        require(pay <= maxPay && seize >= minEther, "slippage");
        debt[who] = 0;
        collateral[who] -= seize;
        cash += pay;
        _pull(stable, pay);
        _send(msg.sender, seize);
    }

    function _covered(address who, uint256 percent) private view returns (bool) {
        return debt[who] == 0 || collateral[who] * _price() >= debt[who] * percent * 1e16;
    }

    function _price() private view returns (uint256) {
        (uint256 p, uint256 time) = feed.latest();
        require(p > 0 && time <= block.timestamp && block.timestamp - time <= 1 hours, "bad feed");
        return p;
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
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
