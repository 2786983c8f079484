// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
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

contract SavingsShareVault {
    using SafeTransfer for IERC20;

    IERC20 public immutable asset;
    uint256 private constant OFFSET = 1e6;
    uint256 public totalSupply;
    uint256 public totalAssets;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Deposit(address indexed caller, address indexed holder, uint256 assets, uint256 shares);
    event Withdraw(address indexed receiver, address indexed holder, uint256 assets, uint256 shares);

    constructor(IERC20 a) {
        asset = a;
    }

    function approve(address spender, uint256 shares) external returns (bool) {
        allowance[msg.sender][spender] = shares;
        return true;
    }

    function deposit(uint256 assets, address receiver) external returns (uint256 shares) {
        shares = (assets * (totalSupply + OFFSET)) / (totalAssets + 1);
        require(shares > 0, "zero shares");
        asset.safeTransferFrom(msg.sender, address(this), assets);
        totalAssets += assets;
        totalSupply += shares;
        balanceOf[receiver] += shares;
        emit Deposit(msg.sender, receiver, assets, shares);
    }

    function withdraw(uint256 assets, address receiver, address holder) external returns (uint256 shares) {
        shares = (assets * (totalSupply + OFFSET) + totalAssets) / (totalAssets + 1);
        _spend(holder, shares);
        _exit(holder, receiver, assets, shares);
    }

    function redeem(uint256 shares, address receiver, address holder) external returns (uint256 assets) {
        assets = (shares * (totalAssets + 1)) / (totalSupply + OFFSET);
        _spend(holder, shares);
        _exit(holder, receiver, assets, shares);
    }

    function _spend(address account, uint256 shares) internal {
        if (account != msg.sender && allowance[account][msg.sender] != type(uint256).max) {
            allowance[account][msg.sender] -= shares;
        }
    }

    function _exit(address holder, address receiver, uint256 assets, uint256 shares) internal {
        balanceOf[holder] -= shares;
        totalSupply -= shares;
        totalAssets -= assets;
        asset.safeTransfer(receiver, assets);
        emit Withdraw(receiver, holder, assets, shares);
    }
}
