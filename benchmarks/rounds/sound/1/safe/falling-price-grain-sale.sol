// SPDX-License-Identifier: MIT
// Dutch sale of 18-decimal grain receipts for ether. The price falls to a floor over a day.
// Early buyers pay more and late buyers get a discount at the seller's expense, on purpose.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract FallingPriceGrainSale {
    IERC20 public immutable receipts;
    address public immutable farmer;
    uint256 public immutable high;
    uint256 public immutable low;
    uint256 public openedAt;
    uint256 public stock;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, uint256 h, uint256 l) {
        require(h > l && l > 0, "bad prices");
        receipts = t; farmer = msg.sender; high = h; low = l;
    }

    function open(uint256 amount) external lock {
        require(msg.sender == farmer && openedAt == 0 && amount > 0, "cannot open");
        openedAt = block.timestamp;
        stock = amount;
        _pull(receipts, amount);
    }

    function price() public view returns (uint256) {
        uint256 age = block.timestamp - openedAt;
        return age >= 1 days ? low : high - (high - low) * age / 1 days;
    }

    // msg.value is the buyer's maximum cost; change is credited back.
    function buy(uint256 amount) external payable lock {
        require(amount > 0 && amount <= stock && block.timestamp < openedAt + 2 days, "unavailable");
        uint256 cost = (amount * price() + 1e18 - 1) / 1e18;
        require(msg.value >= cost, "underpaid");
        stock -= amount;
        owed[farmer] += cost;
        owed[msg.sender] += msg.value - cost;
        _push(receipts, msg.sender, amount);
    }

    function takeUnsold() external lock {
        require(msg.sender == farmer && block.timestamp >= openedAt + 2 days, "not yet");
        uint256 left = stock;
        stock = 0;
        _push(receipts, farmer, left);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
