// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Fixed-composition index token, issued and redeemed in kind.
contract BasketToken {
    using SafeERC20 for IERC20;

    string public constant name = "Blue Chip Basket";
    string public constant symbol = "BCB";
    uint8 public constant decimals = 18;

    IERC20[] public components;
    /// @notice Amount of each component behind 1e18 basket tokens.
    uint256[] public units;

    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => mapping(IERC20 => uint256)) public owed;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20[] memory components_, uint256[] memory units_) {
        require(components_.length > 0 && components_.length <= 16, "bad length");
        require(components_.length == units_.length, "length mismatch");
        for (uint256 i; i < components_.length; ++i) {
            require(units_[i] > 0, "zero unit");
            require(i == 0 || address(components_[i]) > address(components_[i - 1]), "unsorted");
        }
        components = components_;
        units = units_;
    }

    function issue(uint256 amount, address to) external nonReentrant {
        require(amount > 0 && to != address(0), "bad issue");
        for (uint256 i; i < components.length; ++i) {
            components[i].pull(msg.sender, (amount * units[i] + 1e18 - 1) / 1e18);
        }
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    /// @notice Burns basket tokens and credits each component for collection.
    function redeem(uint256 amount) external nonReentrant {
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        for (uint256 i; i < components.length; ++i) {
            owed[msg.sender][components[i]] += amount * units[i] / 1e18;
        }
        emit Transfer(msg.sender, address(0), amount);
    }

    function collect(IERC20[] calldata tokens, address to) external nonReentrant {
        require(to != address(0), "zero address");
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = owed[msg.sender][tokens[i]];
            owed[msg.sender][tokens[i]] = 0;
            tokens[i].safeTransfer(to, amount);
        }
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
        if (allowance[from][msg.sender] != type(uint256).max) allowance[from][msg.sender] -= amount;
        _transfer(from, to, amount);
        return true;
    }

    function _transfer(address from, address to, uint256 amount) private {
        require(to != address(0), "zero address");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
