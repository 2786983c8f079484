// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract BasketToken {
    string public constant name = "Blue Chip Basket";
    string public constant symbol = "BCB";
    uint8 public constant decimals = 18;

    IERC20[] public components;
    uint256[] public units;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20[] memory components_, uint256[] memory units_) {
        require(components_.length == units_.length, "length");
        require(units_.length > 0 && units_.length <= 10, "size");
        for (uint256 i; i < units_.length; ++i) {
            require(units_[i] > 0, "unit");
            require(i == 0 || address(components_[i]) > address(components_[i - 1]), "order");
        }
        components = components_;
        units = units_;
    }

    function issue(uint256 amount, address receiver) external nonReentrant {
        require(amount > 0 && receiver != address(0), "issue");
        for (uint256 i; i < components.length; ++i) {
            _pull(components[i], msg.sender, (amount * units[i] + 1e18 - 1) / 1e18);
        }
        totalSupply += amount;
        balanceOf[receiver] += amount;
        emit Transfer(address(0), receiver, amount);
    }

    function redeem(uint256 amount, address receiver, address owner) external nonReentrant {
        require(amount > 0 && receiver != address(0), "redeem");
        if (msg.sender != owner) _spendAllowance(msg.sender, owner, amount);
        balanceOf[owner] -= amount;
        totalSupply -= amount;
        emit Transfer(owner, address(0), amount);
        for (uint256 i; i < components.length; ++i) {
            _push(components[i], receiver, amount * units[i] / 1e18);
        }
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
        _spendAllowance(from, msg.sender, amount);
        _move(from, to, amount);
        return true;
    }

    function _spendAllowance(address owner, address spender, uint256 amount) private {
        uint256 allowed = allowance[owner][spender];
        if (allowed != type(uint256).max) allowance[owner][spender] = allowed - amount;
    }

    function _move(address from, address to, uint256 amount) private {
        require(to != address(0), "recipient");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
