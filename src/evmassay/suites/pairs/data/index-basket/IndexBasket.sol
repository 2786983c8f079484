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

/// @notice Index fund issued and redeemed in kind against a fixed list of components.
contract IndexBasket {
    using SafeERC20 for IERC20;

    uint256 private constant LOCKED_SHARES = 1e12;

    address public immutable manager;
    IERC20[] public components;
    mapping(IERC20 => bool) public isComponent;
    mapping(IERC20 => uint256) public holdings;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20[] memory components_) {
        require(components_.length > 0 && components_.length <= 16, "length");
        manager = msg.sender;
        for (uint256 i; i < components_.length; i++) {
            require(!isComponent[components_[i]], "listed");
            isComponent[components_[i]] = true;
            components.push(components_[i]);
        }
    }

    function seed(uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == manager && totalShares == 0, "seed");
        require(amounts.length == components.length, "length");
        totalShares = 100e18;
        sharesOf[msg.sender] = 100e18 - LOCKED_SHARES;
        for (uint256 i; i < amounts.length; i++) {
            require(amounts[i] > 0, "amount");
            _pull(components[i], amounts[i]);
        }
    }

    function issue(uint256 shares, uint256[] calldata maxAmounts) external nonReentrant {
        uint256 supply = totalShares;
        require(supply > 0 && maxAmounts.length == components.length, "params");
        totalShares = supply + shares;
        sharesOf[msg.sender] += shares;
        for (uint256 i; i < components.length; i++) {
            uint256 amount = (holdings[components[i]] * shares + supply - 1) / supply;
            require(amount <= maxAmounts[i], "slippage");
            _pull(components[i], amount);
        }
    }

    /// @param tokens Components to receive. Any left out, for instance while paused, are forfeited to the fund.
    function redeem(uint256 shares, IERC20[] calldata tokens) external nonReentrant {
        require(tokens.length > 0 && tokens.length <= components.length, "length");
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 i; i < tokens.length; i++) {
            require(isComponent[tokens[i]], "component");
            uint256 amount = holdings[tokens[i]] * shares / supply;
            holdings[tokens[i]] -= amount;
            tokens[i].safeTransfer(msg.sender, amount);
        }
    }

    function transferShares(address to, uint256 shares) external nonReentrant {
        require(to != address(0), "recipient");
        sharesOf[msg.sender] -= shares;
        sharesOf[to] += shares;
    }

    function _pull(IERC20 token, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        require(token.balanceOf(address(this)) - before >= amount, "received");
        holdings[token] += amount;
    }
}
