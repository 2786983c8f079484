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

contract RoyaltySplitter {
    using SafeERC20 for IERC20;

    uint256 public constant TOTAL_UNITS = 1_000_000;
    uint256 private constant SCALE = 1e18;
    IERC20 public immutable currency;

    uint256 public revenuePerUnit;
    uint256 public accounted;
    mapping(address => uint256) public units;
    mapping(address => uint256) public cursor;
    mapping(address => uint256) public owed;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(IERC20 currency_, address[] memory holders, uint256[] memory amounts) {
        currency = currency_;
        uint256 sum;
        for (uint256 i; i < holders.length; ++i) {
            units[holders[i]] += amounts[i];
            sum += amounts[i];
        }
        require(sum == TOTAL_UNITS, "bad allocation");
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function collect() external returns (uint256 amount) {
        _sync();
        _accrue(msg.sender);
        amount = owed[msg.sender];
        owed[msg.sender] = 0;
        accounted -= amount;
        currency.safeTransfer(msg.sender, amount);
    }

    function _move(address from, address to, uint256 amount) internal {
        require(to != address(0), "zero receiver");
        _sync();
        _accrue(from);
        units[from] -= amount;
        units[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _sync() internal {
        uint256 held = currency.balanceOf(address(this));
        revenuePerUnit += (held - accounted) * SCALE / TOTAL_UNITS;
        accounted = held;
    }

    function _accrue(address holder) internal {
        owed[holder] += units[holder] * (revenuePerUnit - cursor[holder]) / SCALE;
        cursor[holder] = revenuePerUnit;
    }
}
