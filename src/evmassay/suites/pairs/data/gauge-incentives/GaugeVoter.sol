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

/// @notice Weekly gauge voting with locked tokens. Sponsors post incentives shared among a gauge's voters.
contract GaugeVoter {
    using SafeERC20 for IERC20;

    struct Lock {
        uint256 amount;
        uint256 end;
    }

    uint256 public constant WEEK = 7 days;
    uint256 public constant MAX_WEEKS = 104;

    IERC20 public immutable govToken;
    IERC20 public immutable incentiveToken;

    mapping(address => Lock) public locks;
    mapping(uint256 => mapping(address => uint256)) public usedWeight;
    mapping(bytes32 => uint256) public totalVotes;
    mapping(bytes32 => uint256) public incentives;
    mapping(bytes32 => mapping(address => uint256)) public votesOf;
    mapping(bytes32 => mapping(address => uint256)) public sponsored;

    event Voted(uint256 indexed epoch, address indexed gauge, address indexed voter, uint256 weight);

    constructor(IERC20 govToken_, IERC20 incentiveToken_) {
        govToken = govToken_;
        incentiveToken = incentiveToken_;
    }

    function currentEpoch() public view returns (uint256) {
        return block.timestamp / WEEK;
    }

    function lock(uint256 amount, uint256 weeks_) external {
        require(weeks_ > 0 && weeks_ <= MAX_WEEKS, "bad duration");
        Lock storage l = locks[msg.sender];
        uint256 end = currentEpoch() + weeks_;
        require(end >= l.end, "cannot shorten");
        govToken.safeTransferFrom(msg.sender, address(this), amount);
        l.amount += amount;
        l.end = end;
    }

    function lockFor(address account, uint256 amount) external {
        Lock storage l = locks[account];
        require(amount > 0 && l.amount > 0, "no lock");
        govToken.safeTransferFrom(msg.sender, address(this), amount);
        l.amount += amount;
        l.end = currentEpoch() + MAX_WEEKS;
    }

    function unlock() external {
        Lock memory l = locks[msg.sender];
        require(currentEpoch() >= l.end, "locked");
        delete locks[msg.sender];
        govToken.safeTransfer(msg.sender, l.amount);
    }

    function powerOf(address account) public view returns (uint256) {
        Lock storage l = locks[account];
        uint256 epoch = currentEpoch();
        return l.end > epoch ? l.amount * (l.end - epoch) / MAX_WEEKS : 0;
    }

    function vote(address gauge, uint256 weight) external {
        uint256 epoch = currentEpoch();
        usedWeight[epoch][msg.sender] += weight;
        require(usedWeight[epoch][msg.sender] <= powerOf(msg.sender), "not enough power");
        bytes32 key = _key(epoch, gauge);
        totalVotes[key] += weight;
        votesOf[key][msg.sender] += weight;
        emit Voted(epoch, gauge, msg.sender, weight);
    }

    function sponsor(address gauge, uint256 amount) external {
        bytes32 key = _key(currentEpoch(), gauge);
        incentiveToken.safeTransferFrom(msg.sender, address(this), amount);
        incentives[key] += amount;
        sponsored[key][msg.sender] += amount;
    }

    function claim(uint256 epoch, address gauge) external returns (uint256 amount) {
        require(epoch < currentEpoch(), "epoch running");
        bytes32 key = _key(epoch, gauge);
        if (totalVotes[key] == 0) {
            amount = sponsored[key][msg.sender];
            delete sponsored[key][msg.sender];
        } else {
            amount = incentives[key] * votesOf[key][msg.sender] / totalVotes[key];
            delete votesOf[key][msg.sender];
        }
        incentiveToken.safeTransfer(msg.sender, amount);
    }

    function _key(uint256 epoch, address gauge) private pure returns (bytes32) {
        return keccak256(abi.encode(epoch, gauge));
    }
}
