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

/// @notice Fixed-price sale paid in ETH. Oversubscription is returned pro rata; a missed soft cap refunds everyone.
contract LaunchSale {
    using SafeERC20 for IERC20;

    enum Phase {
        Setup,
        Open,
        Succeeded,
        Failed
    }

    IERC20 public immutable token;
    address public immutable project;
    uint256 public immutable softCap;
    uint256 public immutable hardCap;
    uint256 public immutable tokensPerEth;

    Phase public phase;
    uint256 public endTime;
    uint256 public totalCommitted;
    bool public projectPaid;
    mapping(address => uint256) public committed;

    constructor(IERC20 token_, uint256 softCap_, uint256 hardCap_, uint256 tokensPerEth_) {
        require(softCap_ > 0 && softCap_ <= hardCap_, "caps");
        token = token_;
        softCap = softCap_;
        hardCap = hardCap_;
        tokensPerEth = tokensPerEth_;
        project = msg.sender;
    }

    function open(uint256 duration) external {
        require(msg.sender == project && phase == Phase.Setup, "open");
        require(duration <= 30 days, "duration");
        phase = Phase.Open;
        endTime = block.timestamp + duration;
        token.safeTransferFrom(msg.sender, address(this), _tokensFor(hardCap));
    }

    function commit() external payable {
        require(phase == Phase.Open && block.timestamp < endTime, "closed");
        committed[msg.sender] += msg.value;
        totalCommitted += msg.value;
    }

    function finalize() external {
        require(phase == Phase.Open && block.timestamp >= endTime, "running");
        require(token.balanceOf(address(this)) == _tokensFor(hardCap), "inventory");
        phase = totalCommitted >= softCap ? Phase.Succeeded : Phase.Failed;
    }

    function raised() public view returns (uint256) {
        if (phase != Phase.Succeeded) return 0;
        return totalCommitted < hardCap ? totalCommitted : hardCap;
    }

    function claim() external {
        require(phase == Phase.Succeeded || phase == Phase.Failed, "phase");
        uint256 amount = committed[msg.sender];
        require(amount > 0, "nothing");
        committed[msg.sender] = 0;
        uint256 bought = _tokensFor(amount * raised() / totalCommitted);
        uint256 refund = amount * (totalCommitted - raised()) / totalCommitted;
        if (bought > 0) token.safeTransfer(msg.sender, bought);
        _send(msg.sender, refund);
    }

    function payProject() external {
        require(phase == Phase.Succeeded || phase == Phase.Failed, "phase");
        require(msg.sender == project && !projectPaid, "project");
        projectPaid = true;
        uint256 unsold = _tokensFor(hardCap) - _tokensFor(raised());
        if (unsold > 0) token.safeTransfer(project, unsold);
        _send(project, raised());
    }

    function _tokensFor(uint256 eth) internal view returns (uint256) {
        return eth * tokensPerEth / 1 ether;
    }

    function _send(address to, uint256 amount) internal {
        if (amount == 0) return;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
