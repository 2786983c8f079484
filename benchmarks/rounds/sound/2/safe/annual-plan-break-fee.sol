// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Prepaid twelve-month gym plan. The gym gains each started month. A member who quits early
// loses a quarter of the unused months as a break fee and is refunded the rest.
contract AnnualPlanBreakFee {
    struct Plan { uint256 start; uint256 billed; }

    IERC20 public immutable token;
    address public immutable gym;
    uint256 public immutable monthly;
    mapping(address => Plan) public plans;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, uint128 monthly_) {
        require(monthly_ > 0, "no price");
        token = token_;
        gym = msg.sender;
        monthly = monthly_;
    }

    function active(address member) public view returns (bool) {
        return plans[member].start != 0 && block.timestamp < plans[member].start + 360 days;
    }

    function enrol() external nonReentrant {
        require(!active(msg.sender), "already a member");
        _bill(msg.sender);
        plans[msg.sender] = Plan(block.timestamp, 0);
        _pull(token, 12 * monthly);
    }

    function bill(address member) external nonReentrant {
        _bill(member);
    }

    function quit(uint256 minRefund) external nonReentrant {
        require(active(msg.sender), "not a member");
        _bill(msg.sender);
        uint256 unused = (12 - plans[msg.sender].billed) * monthly;
        uint256 refund = unused * 3 / 4;
        require(refund >= minRefund, "refund too small");
        delete plans[msg.sender];
        credit[gym] += unused - refund;
        _push(token, msg.sender, refund);
    }

    function _bill(address member) private {
        Plan storage p = plans[member];
        if (p.start == 0) return;
        uint256 months = (block.timestamp - p.start) / 30 days + 1;
        if (months > 12) months = 12;
        credit[gym] += (months - p.billed) * monthly;
        p.billed = months;
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
