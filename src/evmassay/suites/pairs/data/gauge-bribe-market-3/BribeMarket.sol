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

interface IVotingEscrow {
    /// @dev Voting power of an account as of a past timestamp.
    function getPastVotes(address account, uint256 timestamp) external view returns (uint256);
}

/// @notice Weekly gauge voting. Sponsors post incentives that are shared among a gauge's voters.
contract BribeMarket {
    using SafeERC20 for IERC20;

    struct Bribe {
        address sponsor;
        address gauge;
        uint256 epoch;
        uint256 amount;
    }

    IVotingEscrow public immutable escrow;
    IERC20 public immutable incentive;

    Bribe[] public bribes;
    mapping(uint256 => mapping(address => uint256)) public powerUsed;
    mapping(uint256 => mapping(address => uint256)) public gaugeVotes;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public userVotes;
    mapping(uint256 => mapping(address => bool)) public claimed;

    event Voted(uint256 indexed epoch, address indexed gauge, address indexed voter, uint256 weight);

    constructor(IVotingEscrow escrow_, IERC20 incentive_) {
        escrow = escrow_;
        incentive = incentive_;
    }

    function currentEpoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function post(address gauge, uint256 epoch, uint256 amount) external returns (uint256) {
        require(epoch >= currentEpoch() && epoch <= currentEpoch() + 8, "epoch");
        require(amount > 0, "amount");
        incentive.safeTransferFrom(msg.sender, address(this), amount);
        bribes.push(Bribe(msg.sender, gauge, epoch, amount));
        return bribes.length - 1;
    }

    function vote(address gauge, uint256 weight) external {
        uint256 epoch = currentEpoch();
        powerUsed[epoch][msg.sender] += weight;
        require(powerUsed[epoch][msg.sender] <= escrow.getPastVotes(msg.sender, epoch * 1 weeks - 1), "power");
        gaugeVotes[epoch][gauge] += weight;
        userVotes[epoch][gauge][msg.sender] += weight;
        emit Voted(epoch, gauge, msg.sender, weight);
    }

    function retract(address gauge) external {
        uint256 epoch = currentEpoch();
        uint256 weight = userVotes[epoch][gauge][msg.sender];
        userVotes[epoch][gauge][msg.sender] = 0;
        gaugeVotes[epoch][gauge] -= weight;
        powerUsed[epoch][msg.sender] -= weight;
    }

    function claim(uint256 id) external returns (uint256 amount) {
        Bribe memory b = bribes[id];
        require(b.epoch <= currentEpoch(), "epoch");
        require(!claimed[id][msg.sender], "claimed");
        uint256 weight = userVotes[b.epoch][b.gauge][msg.sender];
        require(weight > 0, "no votes");
        claimed[id][msg.sender] = true;
        amount = b.amount * weight / gaugeVotes[b.epoch][b.gauge];
        incentive.safeTransfer(msg.sender, amount);
    }

    function recover(uint256 id) external {
        Bribe memory b = bribes[id];
        require(msg.sender == b.sponsor, "sponsor");
        require(b.epoch < currentEpoch() && gaugeVotes[b.epoch][b.gauge] == 0, "in use");
        delete bribes[id];
        incentive.safeTransfer(b.sponsor, b.amount);
    }
}
