// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

interface IFlashBorrower {
    function onFlashLoan(
        address initiator,
        uint256 amount,
        uint256 fee,
        bytes calldata data
    ) external returns (bytes32);
}

contract FlashLiquidityPool {
    using SafeTransfer for IERC20;

    IERC20 public immutable token;
    uint256 public constant FEE_BPS = 5;
    uint256 private constant OFFSET = 1e6;
    bytes32 private constant ACK = keccak256("FlashBorrower.onFlashLoan");
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Deposited(address indexed user, uint256 amount, uint256 shares);
    event Redeemed(address indexed user, uint256 amount, uint256 shares);
    event Loaned(address indexed borrower, uint256 amount, uint256 fee);

    constructor(IERC20 t) {
        token = t;
    }

    function reserves() public view returns (uint256) {
        return token.balanceOf(address(this));
    }

    function deposit(uint256 amount, uint256 minShares) external returns (uint256 minted) {
        minted = (amount * (totalShares + OFFSET)) / (reserves() + 1);
        require(minted > 0 && minted >= minShares, "slippage");
        token.safeTransferFrom(msg.sender, address(this), amount);
        totalShares += minted;
        shares[msg.sender] += minted;
        emit Deposited(msg.sender, amount, minted);
    }

    function redeem(uint256 burned) external nonReentrant returns (uint256 amount) {
        amount = (burned * (reserves() + 1)) / (totalShares + OFFSET);
        shares[msg.sender] -= burned;
        totalShares -= burned;
        token.safeTransfer(msg.sender, amount);
        emit Redeemed(msg.sender, amount, burned);
    }

    function flashLoan(uint256 amount, bytes calldata data) external nonReentrant {
        uint256 start = reserves();
        uint256 fee = (amount * FEE_BPS + 9999) / 10000;
        token.safeTransfer(msg.sender, amount);
        require(IFlashBorrower(msg.sender).onFlashLoan(msg.sender, amount, fee, data) == ACK, "bad callback");
        require(reserves() >= start + fee, "not repaid");
        emit Loaned(msg.sender, amount, fee);
    }
}
