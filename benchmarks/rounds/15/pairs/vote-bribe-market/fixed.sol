// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

interface IGaugeController {
    function currentEpoch() external view returns (uint256);
    function isGauge(address gauge) external view returns (bool);
    /// @dev Both figures are final once the epoch has ended.
    function votesOf(uint256 epoch, address gauge, address voter) external view returns (uint256);
    function totalVotes(uint256 epoch, address gauge) external view returns (uint256);
}

/// @notice Sponsors post incentives that are shared among a gauge's voters for an epoch.
contract IncentiveMarket is ReentrancyGuard {
    using TokenOps for IERC20;

    uint256 public constant MAX_EPOCHS_AHEAD = 12;

    IGaugeController public immutable controller;

    mapping(IERC20 => bool) public isRewardToken;
    mapping(bytes32 => uint256) public potSize;
    mapping(bytes32 => mapping(address => uint256)) public sponsored;
    mapping(bytes32 => mapping(address => bool)) private _claimed;

    event Sponsored(uint256 indexed epoch, address indexed gauge, IERC20 token, address sponsor, uint256 amount);
    event Claimed(uint256 indexed epoch, address indexed gauge, IERC20 token, address voter, uint256 amount);
    event Recovered(uint256 indexed epoch, address indexed gauge, IERC20 token, address sponsor, uint256 amount);

    constructor(IGaugeController controller_, IERC20[] memory rewardTokens) {
        controller = controller_;
        for (uint256 i; i < rewardTokens.length; ++i) {
            isRewardToken[rewardTokens[i]] = true;
        }
    }

    function sponsor(uint256 epoch, address gauge, IERC20 token, uint256 amount) external nonReentrant {
        uint256 current = controller.currentEpoch();
        require(epoch >= current && epoch <= current + MAX_EPOCHS_AHEAD, "bad epoch");
        require(controller.isGauge(gauge), "unknown gauge");
        require(isRewardToken[token] && amount > 0, "bad reward");
        token.pull(msg.sender, amount);
        bytes32 pot = _potKey(epoch, gauge, token);
        potSize[pot] += amount;
        sponsored[pot][msg.sender] += amount;
        emit Sponsored(epoch, gauge, token, msg.sender, amount);
    }

    /// @notice Pays a voter's rewards to the voter. Anyone may cover the gas.
    function claim(uint256 epoch, address gauge, IERC20[] calldata tokens, address voter) external nonReentrant {
        require(epoch < controller.currentEpoch(), "epoch running");
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = claimable(epoch, gauge, tokens[i], voter);
            if (amount == 0) continue;
            _claimed[_receiptKey(epoch, gauge, tokens[i])][voter] = true;
            tokens[i].push(voter, amount);
            emit Claimed(epoch, gauge, tokens[i], voter, amount);
        }
    }

    /// @notice Returns a sponsor's incentive when the gauge received no votes.
    function recover(uint256 epoch, address gauge, IERC20 token) external nonReentrant {
        require(epoch < controller.currentEpoch(), "epoch running");
        require(controller.totalVotes(epoch, gauge) == 0, "gauge has votes");
        bytes32 pot = _potKey(epoch, gauge, token);
        uint256 amount = sponsored[pot][msg.sender];
        sponsored[pot][msg.sender] = 0;
        potSize[pot] -= amount;
        token.push(msg.sender, amount);
        emit Recovered(epoch, gauge, token, msg.sender, amount);
    }

    function claimable(uint256 epoch, address gauge, IERC20 token, address voter) public view returns (uint256) {
        if (_claimed[_receiptKey(epoch, gauge, token)][voter]) return 0;
        uint256 total = controller.totalVotes(epoch, gauge);
        if (total == 0) return 0;
        return (potSize[_potKey(epoch, gauge, token)] * controller.votesOf(epoch, gauge, voter)) / total;
    }

    function _potKey(uint256 epoch, address gauge, IERC20 token) private pure returns (bytes32) {
        return keccak256(abi.encode(epoch, gauge, token));
    }

    function _receiptKey(uint256 epoch, address gauge, IERC20 token) private pure returns (bytes32) {
        return keccak256(abi.encode("receipt", epoch, gauge, token));
    }
}
