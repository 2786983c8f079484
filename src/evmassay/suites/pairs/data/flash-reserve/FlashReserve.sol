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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

interface IFlashReceiver {
    function onFlashLoan(uint256 amount, uint256 fee, bytes calldata data) external;
}

contract FlashReserve {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 9;
    uint256 private constant OFFSET = 1e6;
    IERC20 public immutable token;

    uint256 public managed;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    bool private busy;

    event Provided(address indexed account, uint256 amount, uint256 shares);
    event Removed(address indexed account, uint256 amount, uint256 shares);
    event Loaned(address indexed receiver, uint256 amount, uint256 fee);

    modifier exclusive() {
        require(!busy, "busy");
        busy = true;
        _;
        busy = false;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function provide(uint256 amount) external returns (uint256 shares) {
        token.safeTransferFrom(msg.sender, address(this), amount);
        shares = amount * (totalShares + OFFSET) / (managed + 1);
        require(shares > 0, "zero shares");
        managed += amount;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        emit Provided(msg.sender, amount, shares);
    }

    function remove(uint256 shares) external exclusive returns (uint256 amount) {
        amount = shares * (managed + 1) / (totalShares + OFFSET);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        managed -= amount;
        token.safeTransfer(msg.sender, amount);
        emit Removed(msg.sender, amount, shares);
    }

    function flashFee(uint256 amount) public pure returns (uint256) {
        return (amount * FEE_BPS + 9_999) / 10_000;
    }

    function flashLoan(uint256 amount, bytes calldata data) external exclusive {
        uint256 opening = token.balanceOf(address(this));
        uint256 fee = flashFee(amount);
        token.safeTransfer(msg.sender, amount);
        IFlashReceiver(msg.sender).onFlashLoan(amount, fee, data);
        require(token.balanceOf(address(this)) >= opening + fee, "not repaid");
        managed += fee;
        emit Loaned(msg.sender, amount, fee);
    }
}
