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

/// @notice Transferable staking receipt that streams a reward token to its holders.
contract StakedToken {
    using SafeERC20 for IERC20;

    string public constant name = "Staked Harbor";
    string public constant symbol = "stHBR";
    uint8 public constant decimals = 18;
    uint256 public constant DURATION = 7 days;

    IERC20 public immutable underlying;
    IERC20 public immutable reward;
    address public immutable distributor;

    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    uint256 public rate;
    uint256 public periodFinish;
    uint256 public lastUpdate;
    uint256 public rewardPerToken;
    uint256 public undistributed;
    mapping(address => uint256) public paidPerToken;
    mapping(address => uint256) public accrued;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(IERC20 underlying_, IERC20 reward_) {
        underlying = underlying_;
        reward = reward_;
        distributor = msg.sender;
    }

    function notifyReward(uint256 amount) external {
        require(msg.sender == distributor, "distributor");
        _advance();
        uint256 total = amount + undistributed;
        if (block.timestamp < periodFinish) total += (periodFinish - block.timestamp) * rate;
        rate = total / DURATION;
        undistributed = total % DURATION;
        lastUpdate = block.timestamp;
        periodFinish = block.timestamp + DURATION;
        reward.safeTransferFrom(msg.sender, address(this), amount);
    }

    function stake(uint256 amount) external {
        underlying.safeTransferFrom(msg.sender, address(this), amount);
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
        underlying.safeTransfer(msg.sender, amount);
    }

    function claim() external returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        reward.safeTransfer(msg.sender, amount);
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

    function _move(address from, address to, uint256 amount) internal {
        require(to != address(0), "recipient");
        _checkpoint(from);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        _checkpoint(to);
        emit Transfer(from, to, amount);
    }

    function _advance() internal {
        uint256 until = block.timestamp < periodFinish ? block.timestamp : periodFinish;
        uint256 emitted = (until - lastUpdate) * rate;
        if (totalSupply == 0) undistributed += emitted;
        else rewardPerToken += emitted * 1e27 / totalSupply;
        lastUpdate = until;
    }

    function _checkpoint(address user) internal {
        _advance();
        accrued[user] += balanceOf[user] * (rewardPerToken - paidPerToken[user]) / 1e27;
        paidPerToken[user] = rewardPerToken;
    }
}
