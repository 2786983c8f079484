// SPDX-License-Identifier: MIT
// A buyer pays for an escrowed asset token in twelve monthly instalments. Falling over ten days behind
// lets the dealer repossess; the buyer then loses 30% of what was paid and gets the rest back.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RentToOwnRepossession {
    IERC20 public immutable asset;
    address public immutable dealer;
    address public immutable buyer;
    uint256 public immutable instalment;
    uint256 public units;
    uint256 public payments;
    uint256 public start;
    bool public ended;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 a, address b, uint256 monthly) {
        require(b != address(0) && monthly > 0, "bad terms");
        asset = a; dealer = msg.sender; buyer = b; instalment = monthly;
    }

    function escrow(uint256 amount) external lock {
        require(msg.sender == dealer && units == 0 && amount > 0, "cannot escrow");
        units = amount;
        _pull(asset, amount);
    }

    function pay(uint256 expectedUnits) external payable lock {
        require(msg.sender == buyer && !ended && msg.value == instalment, "cannot pay");
        require(units > 0 && units == expectedUnits, "wrong asset amount");
        if (payments == 0) start = block.timestamp;
        if (++payments == 12) {
            ended = true;
            owed[dealer] += 12 * instalment;
            _push(asset, buyer, units);
        }
    }

    // The dealer may end a deal that is unstarted or in arrears; the buyer may surrender at any time.
    function terminate() external lock {
        require(!ended && units > 0, "not running");
        bool open = payments == 0 || block.timestamp > start + payments * 30 days + 10 days;
        require(msg.sender == buyer || (msg.sender == dealer && open), "not allowed");
        ended = true;
        uint256 kept = payments * instalment * 30 / 100;
        owed[dealer] += kept;
        owed[buyer] += payments * instalment - kept;
    }

    function repossess() external lock {
        require(msg.sender == dealer && ended && payments < 12, "cannot repossess");
        uint256 amount = units;
        units = 0;
        _push(asset, dealer, amount);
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
