// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

contract BasketIndexToken {
    using SafeTransfer for IERC20;

    IERC20[] public components;
    uint256[] public perUnit;
    IERC20 public immutable input;
    address public immutable exchange;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public isComponent;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(IERC20[] memory c, uint256[] memory amounts, IERC20 inputToken, address venue) {
        require(c.length == amounts.length && c.length > 0, "bad basket");
        for (uint256 i; i < c.length; i++) {
            require(!isComponent[address(c[i])] && c[i] != inputToken && amounts[i] > 0, "bad component");
            isComponent[address(c[i])] = true;
        }
        components = c;
        perUnit = amounts;
        input = inputToken;
        exchange = venue;
    }

    function issue(uint256 units) external nonReentrant {
        for (uint256 i; i < components.length; i++) {
            components[i].safeTransferFrom(msg.sender, address(this), (units * perUnit[i] + 1e18 - 1) / 1e18);
        }
        _mint(units);
    }

    function issueVia(
        uint256 units,
        uint256 spend,
        address target,
        bytes calldata data
    ) external nonReentrant {
        require(target == exchange, "bad target");
        input.safeTransferFrom(msg.sender, address(this), spend);
        require(input.approve(target, spend), "approve failed");
        (bool ok, ) = target.call(data);
        require(ok && input.approve(target, 0), "swap failed");
        _mint(units);
        for (uint256 i; i < components.length; i++) {
            uint256 needed = (totalSupply * perUnit[i] + 1e18 - 1) / 1e18;
            uint256 surplus = components[i].balanceOf(address(this)) - needed;
            if (surplus > 0) components[i].safeTransfer(msg.sender, surplus);
        }
        input.safeTransfer(msg.sender, input.balanceOf(address(this)));
    }

    function redeem(uint256 units) external nonReentrant {
        balanceOf[msg.sender] -= units;
        totalSupply -= units;
        emit Transfer(msg.sender, address(0), units);
        for (uint256 i; i < components.length; i++) {
            components[i].safeTransfer(msg.sender, (units * perUnit[i]) / 1e18);
        }
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        return true;
    }

    function _mint(uint256 units) internal {
        totalSupply += units;
        balanceOf[msg.sender] += units;
        emit Transfer(address(0), msg.sender, units);
    }
}
