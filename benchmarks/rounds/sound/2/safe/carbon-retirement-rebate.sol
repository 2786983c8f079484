// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Carbon credit retirement. Users burn their credits for good, on purpose, and gain a fixed ether
// rebate per tonne while the sponsor's budget lasts. The sponsor gives that budget away.
contract CarbonRetirementRebate {
    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    IERC20 public immutable credits;
    address public immutable sponsor;
    uint256 public immutable rebatePerTonne; // one tonne is 1e18 units
    uint256 public immutable endsAt;
    uint256 public budget;
    mapping(address => uint256) public retired;
    mapping(address => uint256) public credit;

    event Retired(address indexed by, uint256 amount, uint256 rebate);

    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 credits_, uint96 rebate_) payable {
        require(rebate_ > 0 && msg.value > 0, "bad scheme");
        credits = credits_;
        sponsor = msg.sender;
        rebatePerTonne = rebate_;
        budget = msg.value;
        endsAt = block.timestamp + 180 days;
    }

    function retire(uint256 amount, uint256 minRebate) external nonReentrant {
        require(amount > 0, "zero");
        uint256 rebate = block.timestamp < endsAt ? amount * rebatePerTonne / 1e18 : 0;
        if (rebate > budget) rebate = budget;
        require(rebate >= minRebate, "rebate too small");
        budget -= rebate;
        retired[msg.sender] += amount;
        _pull(credits, amount);
        _push(credits, BURN, amount);
        credit[msg.sender] += rebate;
        emit Retired(msg.sender, amount, rebate);
    }

    function closeScheme() external nonReentrant {
        require(block.timestamp >= endsAt, "running");
        credit[sponsor] += budget;
        budget = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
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
