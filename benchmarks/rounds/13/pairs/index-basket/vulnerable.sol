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

/// @notice Index shares backed by fixed units of each component.
contract IndexBasket is ReentrancyGuard {
    using SafeERC20 for IERC20;

    IERC20[] public components;
    uint256[] public units;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(IERC20[] memory components_, uint256[] memory units_) {
        require(components_.length > 0 && components_.length <= 16, "bad size");
        require(components_.length == units_.length, "length mismatch");
        for (uint256 i; i < units_.length; ++i) {
            require(units_[i] > 0, "zero unit");
        }
        components = components_;
        units = units_;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        _spend(from, msg.sender, amount);
        _move(from, to, amount);
        return true;
    }

    function issue(uint256 amount, address receiver) external nonReentrant {
        require(amount > 0 && receiver != address(0), "bad issue");
        for (uint256 i; i < components.length; ++i) {
            components[i].safeTransferFrom(msg.sender, address(this), (amount * units[i] + 1e18 - 1) / 1e18);
        }
        totalSupply += amount;
        balanceOf[receiver] += amount;
        emit Transfer(address(0), receiver, amount);
    }

    /// @param skipMask Components to forfeit, so that a paused token cannot block an exit.
    function redeem(uint256 amount, address receiver, address owner, uint256 skipMask) external nonReentrant {
        if (receiver != owner) _spend(owner, msg.sender, amount);
        balanceOf[owner] -= amount;
        totalSupply -= amount;
        emit Transfer(owner, address(0), amount);
        for (uint256 i; i < components.length; ++i) {
            if ((skipMask >> i) & 1 == 1) continue;
            uint256 out = amount * units[i] / 1e18;
            if (out > 0) components[i].safeTransfer(receiver, out);
        }
    }

    function _spend(address owner, address spender, uint256 amount) internal {
        uint256 allowed = allowance[owner][spender];
        if (allowed != type(uint256).max) allowance[owner][spender] = allowed - amount;
    }

    function _move(address from, address to, uint256 amount) internal {
        require(to != address(0), "zero address");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
