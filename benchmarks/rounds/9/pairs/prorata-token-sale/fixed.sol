// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract OverflowSale {
    using SafeTransfer for IERC20;

    enum Phase { Setup, Open, Succeeded, Failed }

    IERC20 public immutable saleToken;
    IERC20 public immutable payment;
    address public immutable treasury;
    uint256 public immutable offered;
    uint256 public immutable softCap;
    uint256 public immutable hardCap;
    uint256 public endsAt;
    uint256 public totalCommitted;
    Phase public phase;
    mapping(address => uint256) public committed;

    constructor(IERC20 saleToken_, IERC20 payment_, uint256 offered_, uint256 softCap_, uint256 hardCap_) {
        require(saleToken_ != payment_ && softCap_ > 0 && softCap_ <= hardCap_, "config");
        saleToken = saleToken_;
        payment = payment_;
        offered = offered_;
        softCap = softCap_;
        hardCap = hardCap_;
        treasury = msg.sender;
    }

    function start(uint256 duration) external {
        require(msg.sender == treasury && phase == Phase.Setup, "not allowed");
        require(duration >= 1 days && duration <= 30 days, "duration");
        phase = Phase.Open;
        endsAt = block.timestamp + duration;
        saleToken.safeTransferFrom(msg.sender, address(this), offered);
    }

    function commit(uint256 amount) external {
        require(phase == Phase.Open && block.timestamp < endsAt, "closed");
        committed[msg.sender] += amount;
        totalCommitted += amount;
        payment.safeTransferFrom(msg.sender, address(this), amount);
    }

    function finalize() external {
        require(phase == Phase.Open && block.timestamp >= endsAt, "not over");
        if (totalCommitted < softCap) {
            phase = Phase.Failed;
            saleToken.safeTransfer(treasury, offered);
            return;
        }
        phase = Phase.Succeeded;
        uint256 filled = totalCommitted < hardCap ? totalCommitted : hardCap;
        uint256 unsold = offered * (hardCap - filled) / hardCap;
        if (unsold > 0) saleToken.safeTransfer(treasury, unsold);
        payment.safeTransfer(treasury, filled);
    }

    function preview(address buyer) public view returns (uint256 tokens, uint256 refund) {
        uint256 amount = committed[buyer];
        if (phase == Phase.Failed) return (0, amount);
        if (totalCommitted <= hardCap) return (amount * offered / hardCap, 0);
        tokens = amount * offered / totalCommitted;
        refund = amount * (totalCommitted - hardCap) / totalCommitted;
    }

    function claim() external {
        require(phase == Phase.Succeeded || phase == Phase.Failed, "not final");
        (uint256 tokens, uint256 refund) = preview(msg.sender);
        committed[msg.sender] = 0;
        if (tokens > 0) saleToken.safeTransfer(msg.sender, tokens);
        if (refund > 0) payment.safeTransfer(msg.sender, refund);
    }
}
