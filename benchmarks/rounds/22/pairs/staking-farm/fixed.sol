// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract ReceiptFarm {
    uint256 public constant PERIOD = 14 days;
    uint256 private constant SCALE = 1e27;

    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public totalSupply;
    uint256 public rate;
    uint256 public periodEnd;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public undistributed;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Harvested(address indexed account, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 stakeToken_, IERC20 rewardToken_) {
        require(stakeToken_ != rewardToken_, "tokens");
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        distributor = msg.sender;
    }

    function fund(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "distributor");
        _advance();
        _pull(rewardToken, msg.sender, amount);
        uint256 budget = amount + undistributed;
        if (block.timestamp < periodEnd) budget += (periodEnd - block.timestamp) * rate;
        rate = budget / PERIOD;
        undistributed = budget % PERIOD;
        updatedAt = block.timestamp;
        periodEnd = block.timestamp + PERIOD;
    }

    function stake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        _pull(stakeToken, msg.sender, amount);
        balanceOf[msg.sender] += amount;
        totalSupply += amount;
        emit Transfer(address(0), msg.sender, amount);
    }

    function unstake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        _push(stakeToken, msg.sender, amount);
        emit Transfer(msg.sender, address(0), amount);
    }

    function transfer(address to, uint256 amount) external nonReentrant returns (bool) {
        require(to != address(0), "recipient");
        _checkpoint(msg.sender);
        _checkpoint(to);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        return true;
    }

    function harvest() external nonReentrant {
        _checkpoint(msg.sender);
        uint256 amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        _push(rewardToken, msg.sender, amount);
        emit Harvested(msg.sender, amount);
    }

    function _advance() private {
        uint256 upTo = block.timestamp < periodEnd ? block.timestamp : periodEnd;
        uint256 emitted = (upTo - updatedAt) * rate;
        if (totalSupply == 0) undistributed += emitted;
        else index += emitted * SCALE / totalSupply;
        updatedAt = upTo;
    }

    function _checkpoint(address account) private {
        _advance();
        accrued[account] += balanceOf[account] * (index - indexOf[account]) / SCALE;
        indexOf[account] = index;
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
