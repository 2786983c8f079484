// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

contract GaugeVoter {
    using SafeERC20 for IERC20;

    struct Lock {
        address owner;
        uint256 amount;
        uint256 end;
        uint256 lastVoted;
    }

    uint256 public constant WEEK = 7 days;
    uint256 public constant MAX_WEEKS = 104;

    IERC20 public immutable token;
    address public immutable council;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(address => bool) public isGauge;
    mapping(uint256 => uint256) public budget;
    mapping(uint256 => uint256) public totalWeight;
    mapping(uint256 => mapping(address => uint256)) public weight;

    event Voted(uint256 indexed id, address indexed gauge, uint256 power);

    constructor(IERC20 token_) {
        token = token_;
        council = msg.sender;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / WEEK;
    }

    function setGauge(address gauge, bool enabled) external {
        require(msg.sender == council, "not council");
        isGauge[gauge] = enabled;
    }

    function fund(uint256 amount) external {
        budget[epoch() + 1] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function createLock(uint256 amount, uint256 numWeeks) external returns (uint256 id) {
        require(amount > 0 && numWeeks > 0 && numWeeks <= MAX_WEEKS, "bad lock");
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, epoch() + numWeeks + 1, 0);
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function merge(uint256 fromId, uint256 toId) external {
        require(fromId != toId, "same lock");
        Lock storage source = locks[fromId];
        Lock storage target = locks[toId];
        require(source.owner == msg.sender && target.owner == msg.sender, "not owner");
        require(source.lastVoted < epoch(), "already voted");
        target.amount += source.amount;
        if (source.end > target.end) target.end = source.end;
        delete locks[fromId];
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender, "not owner");
        require(epoch() >= l.end, "still locked");
        delete locks[id];
        token.safeTransfer(msg.sender, l.amount);
    }

    function votingPower(uint256 id) public view returns (uint256) {
        Lock storage l = locks[id];
        if (l.end <= epoch() + 1) return 0;
        return l.amount * (l.end - epoch() - 1) / MAX_WEEKS;
    }

    function vote(uint256 id, address gauge) external {
        Lock storage l = locks[id];
        uint256 current = epoch();
        require(l.owner == msg.sender, "not owner");
        require(isGauge[gauge], "unknown gauge");
        require(l.lastVoted < current, "already voted");
        uint256 power = votingPower(id);
        l.lastVoted = current;
        weight[current][gauge] += power;
        totalWeight[current] += power;
        emit Voted(id, gauge, power);
    }

    function distribute(uint256 period, address gauge) external {
        require(period < epoch(), "epoch running");
        uint256 w = weight[period][gauge];
        require(w > 0, "no votes");
        weight[period][gauge] = 0;
        token.safeTransfer(gauge, budget[period] * w / totalWeight[period]);
    }

    function rollOver(uint256 period) external {
        require(period < epoch() && totalWeight[period] == 0, "not eligible");
        budget[epoch() + 1] += budget[period];
        budget[period] = 0;
    }
}
