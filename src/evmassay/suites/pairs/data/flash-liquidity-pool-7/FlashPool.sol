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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

abstract contract ERC20 {
    string public name;
    string public symbol;
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(string memory name_, string memory symbol_) {
        (name, symbol) = (name_, symbol_);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _transfer(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _transfer(from, to, amount);
        return true;
    }

    function _transfer(address from, address to, uint256 amount) internal virtual {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _burn(address from, uint256 amount) internal {
        balanceOf[from] -= amount;
        totalSupply -= amount;
        emit Transfer(from, address(0), amount);
    }
}

interface IFlashReceiver {
    /// @dev Must transfer amount + fee back to the pool before returning.
    function onFlashLoan(uint256 amount, uint256 fee, bytes calldata data) external;
}

contract FlashPool is ERC20("Flash Pool Share", "FPS"), ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 5;
    uint256 private constant VIRTUAL_SHARES = 1e6;
    IERC20 public immutable asset;

    event Deposited(address indexed account, uint256 assets, uint256 shares);
    event Redeemed(address indexed account, uint256 assets, uint256 shares);
    event Loaned(address indexed borrower, uint256 amount, uint256 fee);

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function liquidity() public view returns (uint256) {
        return asset.balanceOf(address(this));
    }

    function flashFee(uint256 amount) public pure returns (uint256) {
        return (amount * FEE_BPS + 9_999) / 10_000;
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = (assets * (totalSupply + VIRTUAL_SHARES)) / (liquidity() + 1);
        require(shares > 0 && shares >= minShares, "slippage");
        _mint(msg.sender, shares);
        asset.safeTransferFrom(msg.sender, address(this), assets);
        emit Deposited(msg.sender, assets, shares);
    }

    function redeem(uint256 shares, uint256 minAssets) external nonReentrant returns (uint256 assets) {
        assets = (shares * (liquidity() + 1)) / (totalSupply + VIRTUAL_SHARES);
        require(assets >= minAssets, "slippage");
        _burn(msg.sender, shares);
        asset.safeTransfer(msg.sender, assets);
        emit Redeemed(msg.sender, assets, shares);
    }

    function flashLoan(uint256 amount, bytes calldata data) external nonReentrant {
        uint256 opening = liquidity();
        require(amount > 0 && amount <= opening, "amount");
        uint256 fee = flashFee(amount);
        asset.safeTransfer(msg.sender, amount);
        IFlashReceiver(msg.sender).onFlashLoan(amount, fee, data);
        require(liquidity() >= opening + fee, "not repaid");
        emit Loaned(msg.sender, amount, fee);
    }
}
