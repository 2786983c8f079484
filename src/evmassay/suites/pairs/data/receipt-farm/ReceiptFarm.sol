// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Liquidity mining pool that issues a transferable receipt for staked tokens.
contract ReceiptFarm {
    using SafeERC20 for IERC20;

    string public constant name = "Staked LP";
    string public constant symbol = "sLP";
    uint8 public constant decimals = 18;
    uint256 public constant DURATION = 7 days;

    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable emitter;

    uint256 public totalSupply;
    uint256 public rate;
    uint256 public finishAt;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public idle;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public owed;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(IERC20 stakeToken_, IERC20 rewardToken_, address emitter_) {
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        emitter = emitter_;
    }

    function notify(uint256 amount) external {
        require(msg.sender == emitter, "not emitter");
        _advance();
        uint256 budget = amount + idle;
        if (finishAt > block.timestamp) budget += (finishAt - block.timestamp) * rate;
        rate = budget / DURATION;
        idle = budget % DURATION;
        updatedAt = block.timestamp;
        finishAt = block.timestamp + DURATION;
        rewardToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function stake(uint256 amount) external {
        stakeToken.safeTransferFrom(msg.sender, address(this), amount);
        _settle(msg.sender);
        totalSupply += amount;
        balanceOf[msg.sender] += amount;
        emit Transfer(address(0), msg.sender, amount);
    }

    function unstake(uint256 amount) external {
        _settle(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        emit Transfer(msg.sender, address(0), amount);
        stakeToken.safeTransfer(msg.sender, amount);
    }

    function claim() external returns (uint256 amount) {
        _settle(msg.sender);
        amount = owed[msg.sender];
        owed[msg.sender] = 0;
        rewardToken.safeTransfer(msg.sender, amount);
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
        _settle(from);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _advance() private {
        uint256 upTo = block.timestamp < finishAt ? block.timestamp : finishAt;
        if (upTo <= updatedAt) return;
        uint256 emitted = (upTo - updatedAt) * rate;
        if (totalSupply == 0) idle += emitted;
        else index += emitted * 1e27 / totalSupply;
        updatedAt = upTo;
    }

    function _settle(address account) private {
        _advance();
        owed[account] += balanceOf[account] * (index - indexOf[account]) / 1e27;
        indexOf[account] = index;
    }
}
