// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract BasketFund {
    using SafeToken for IERC20;

    IERC20[] public components;
    address public immutable manager;
    uint256 public totalSupply;
    mapping(IERC20 => uint256) public reserves;
    mapping(address => uint256) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20[] memory tokens) {
        require(tokens.length >= 2 && tokens.length <= 12, "bad basket");
        for (uint256 i = 1; i < tokens.length; i++) {
            require(address(tokens[i]) > address(tokens[i - 1]), "unsorted");
        }
        components = tokens;
        manager = msg.sender;
    }

    function seed(uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == manager && totalSupply == 0, "not allowed");
        require(amounts.length == components.length, "length");
        for (uint256 i; i < amounts.length; i++) {
            require(amounts[i] > 0, "zero amount");
            reserves[components[i]] = amounts[i];
            components[i].pull(msg.sender, amounts[i]);
        }
        _mint(address(0xdead), 1e15);
        _mint(msg.sender, 100e18);
    }

    function issue(uint256 shares, uint256[] calldata maxIn) external nonReentrant {
        require(totalSupply > 0 && shares > 0, "not allowed");
        for (uint256 i; i < components.length; i++) {
            IERC20 t = components[i];
            uint256 amount = (reserves[t] * shares + totalSupply - 1) / totalSupply;
            require(amount <= maxIn[i], "slippage");
            reserves[t] += amount;
            t.pull(msg.sender, amount);
        }
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external nonReentrant {
        uint256 supply = _burn(shares);
        for (uint256 i; i < components.length; i++) {
            _pay(components[i], shares, supply);
        }
    }

    /// Leaves the basket while forfeiting the components that are not listed.
    function redeemSelected(uint256 shares, uint256[] calldata indexes) external nonReentrant {
        require(indexes.length > 0 && indexes.length <= components.length, "length");
        uint256 supply = _burn(shares);
        for (uint256 i; i < indexes.length; i++) {
            _pay(components[indexes[i]], shares, supply);
        }
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        return true;
    }

    function _pay(IERC20 t, uint256 shares, uint256 supply) private {
        uint256 amount = reserves[t] * shares / supply;
        reserves[t] -= amount;
        if (amount > 0) t.push(msg.sender, amount);
    }

    function _mint(address to, uint256 shares) private {
        totalSupply += shares;
        balanceOf[to] += shares;
        emit Transfer(address(0), to, shares);
    }

    function _burn(uint256 shares) private returns (uint256 supply) {
        supply = totalSupply;
        balanceOf[msg.sender] -= shares;
        totalSupply = supply - shares;
        emit Transfer(msg.sender, address(0), shares);
    }
}
