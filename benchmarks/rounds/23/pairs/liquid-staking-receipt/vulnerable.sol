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

contract StakedReceipt {
    using SafeToken for IERC20;

    uint256 public constant PERIOD = 14 days;
    uint256 private constant SCALE = 1e27;
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;
    uint256 public totalSupply;
    uint256 public index;
    uint256 public undistributed;
    uint256 public updatedAt;
    uint256 public finishAt;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public earned;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(IERC20 stakeToken_, IERC20 rewardToken_) {
        require(stakeToken_ != rewardToken_, "same token");
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        distributor = msg.sender;
    }

    function notify(uint256 amount) external {
        require(msg.sender == distributor, "not distributor");
        rewardToken.pull(msg.sender, amount);
        _accrue();
        undistributed += amount;
        finishAt = block.timestamp + PERIOD;
    }

    function stake(uint256 amount) external {
        stakeToken.pull(msg.sender, amount);
        _checkpoint(msg.sender);
        totalSupply += amount;
        balanceOf[msg.sender] += amount;
        emit Transfer(address(0), msg.sender, amount);
    }

    function unstake(uint256 amount) external {
        _checkpoint(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        emit Transfer(msg.sender, address(0), amount);
        stakeToken.push(msg.sender, amount);
    }

    function claim() external {
        _checkpoint(msg.sender);
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        rewardToken.push(msg.sender, amount);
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
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        require(to != address(0), "zero address");
        _checkpoint(from);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _checkpoint(address account) private {
        _accrue();
        earned[account] += balanceOf[account] * (index - indexOf[account]) / SCALE;
        indexOf[account] = index;
    }

    function _accrue() private {
        if (totalSupply > 0 && updatedAt < finishAt) {
            uint256 until = block.timestamp < finishAt ? block.timestamp : finishAt;
            uint256 amount = undistributed * (until - updatedAt) / (finishAt - updatedAt);
            undistributed -= amount;
            index += amount * SCALE / totalSupply;
        }
        updatedAt = block.timestamp;
    }
}
