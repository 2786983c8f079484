// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Sells a token along a constant-product curve until the raise target is met.
contract CurveLaunch is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant VIRTUAL_ETH = 10 ether;
    uint256 public constant TARGET = 30 ether;
    uint256 public constant SUPPLY = 1_000_000_000e18;
    uint256 public constant FEE_BPS = 100;

    IERC20 public immutable token;
    address public immutable liquidityManager;
    address public immutable treasury;

    uint256 public raised;
    uint256 public tokenReserve;
    uint256 public fees;
    bool public opened;
    bool public graduated;

    constructor(IERC20 token_, address liquidityManager_, address treasury_) {
        token = token_;
        liquidityManager = liquidityManager_;
        treasury = treasury_;
    }

    function open() external nonReentrant {
        require(!opened, "opened");
        opened = true;
        tokenReserve = SUPPLY;
        token.safeTransferFrom(msg.sender, address(this), SUPPLY);
    }

    function buy(uint256 minOut) external payable nonReentrant returns (uint256 out) {
        require(opened && !graduated && raised < TARGET, "not trading");
        uint256 fee = msg.value * FEE_BPS / 10_000;
        uint256 net = msg.value - fee;
        uint256 refund;
        if (raised + net > TARGET) {
            net = TARGET - raised;
            fee = net * FEE_BPS / (10_000 - FEE_BPS);
            refund = msg.value - net - fee;
        }
        out = tokenReserve * net / (VIRTUAL_ETH + raised + net);
        require(out > 0 && out >= minOut, "slippage");
        raised += net;
        fees += fee;
        tokenReserve -= out;
        token.safeTransfer(msg.sender, out);
        if (refund > 0) _send(msg.sender, refund);
    }

    function sell(uint256 amount, uint256 minOut) external nonReentrant returns (uint256 out) {
        require(opened && !graduated && raised < TARGET, "not trading");
        uint256 gross = (VIRTUAL_ETH + raised) * amount / (tokenReserve + amount);
        uint256 fee = gross * FEE_BPS / 10_000;
        out = gross - fee;
        require(out > 0 && out >= minOut, "slippage");
        raised -= gross;
        fees += fee;
        tokenReserve += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
        _send(msg.sender, out);
    }

    function graduate() external nonReentrant {
        require(!graduated, "graduated");
        require(raised == TARGET && address(this).balance - fees == raised, "not complete");
        graduated = true;
        uint256 remaining = tokenReserve;
        tokenReserve = 0;
        token.safeTransfer(liquidityManager, remaining);
        _send(liquidityManager, raised);
    }

    function collectFees() external nonReentrant {
        uint256 amount = fees;
        fees = 0;
        _send(treasury, amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
