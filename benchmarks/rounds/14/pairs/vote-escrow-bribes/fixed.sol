// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Vote-escrowed locks that direct weekly emissions and earn bribes
contract EscrowVoter is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 lastVoted;
    }

    uint256 public constant MAX_LOCK = 208 weeks;
    IERC20 public immutable token;
    IERC20 public immutable bribeToken;
    address public immutable governor;

    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(address => bool) public isGauge;
    mapping(uint256 => mapping(address => uint256)) public gaugeWeight;
    mapping(uint256 => mapping(address => uint256)) public bribes;
    mapping(uint256 => mapping(address => mapping(uint256 => uint256))) public votes;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public bribedBy;

    event Voted(uint256 indexed id, address indexed gauge, uint256 weight);

    modifier onlyHolder(uint256 id) {
        require(locks[id].owner == msg.sender, "not holder");
        _;
    }

    constructor(IERC20 token_, IERC20 bribeToken_) {
        token = token_;
        bribeToken = bribeToken_;
        governor = msg.sender;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function power(uint256 id) public view returns (uint256) {
        Lock storage l = locks[id];
        uint256 epochEnd = (epoch() + 1) * 1 weeks;
        return l.end > epochEnd ? l.amount * (l.end - epochEnd) / MAX_LOCK : 0;
    }

    function setGauge(address gauge, bool active) external {
        require(msg.sender == governor, "not governor");
        isGauge[gauge] = active;
    }

    function createLock(uint256 amount, uint256 numWeeks) external nonReentrant returns (uint256 id) {
        require(amount > 0 && numWeeks >= 2 && numWeeks <= 208, "bad lock");
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, (epoch() + numWeeks) * 1 weeks, 0);
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function merge(uint256 from, uint256 to) external nonReentrant onlyHolder(from) onlyHolder(to) {
        require(from != to, "same lock");
        Lock storage src = locks[from];
        Lock storage dst = locks[to];
        require(src.lastVoted < epoch(), "already voted");
        dst.amount += src.amount;
        if (src.end > dst.end) dst.end = src.end;
        src.amount = 0;
        src.end = 0;
    }

    function withdraw(uint256 id) external nonReentrant onlyHolder(id) {
        Lock storage l = locks[id];
        require(block.timestamp >= l.end, "locked");
        uint256 amount = l.amount;
        l.amount = 0;
        token.safeTransfer(msg.sender, amount);
    }

    function vote(uint256 id, address gauge) external nonReentrant onlyHolder(id) {
        uint256 e = epoch();
        uint256 weight = power(id);
        require(isGauge[gauge] && weight > 0, "bad vote");
        require(locks[id].lastVoted < e, "already voted");
        locks[id].lastVoted = e;
        votes[e][gauge][id] = weight;
        gaugeWeight[e][gauge] += weight;
        emit Voted(id, gauge, weight);
    }

    function addBribe(address gauge, uint256 amount) external nonReentrant {
        require(isGauge[gauge], "not gauge");
        bribes[epoch()][gauge] += amount;
        bribedBy[epoch()][gauge][msg.sender] += amount;
        bribeToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function claimBribe(uint256 id, uint256 e, address gauge) external nonReentrant onlyHolder(id) {
        uint256 weight = votes[e][gauge][id];
        require(e < epoch() && weight > 0, "nothing to claim");
        votes[e][gauge][id] = 0;
        bribeToken.safeTransfer(msg.sender, bribes[e][gauge] * weight / gaugeWeight[e][gauge]);
    }

    function recoverBribe(uint256 e, address gauge) external nonReentrant {
        require(e < epoch() && gaugeWeight[e][gauge] == 0, "not recoverable");
        uint256 amount = bribedBy[e][gauge][msg.sender];
        bribedBy[e][gauge][msg.sender] = 0;
        bribeToken.safeTransfer(msg.sender, amount);
    }
}
