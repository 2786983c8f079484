// SPDX-License-Identifier: MIT
// A buyer escrows an ether budget for a fixed token lot and bonded suppliers underbid one another.
// The lowest bidder is paid on delivery, or forfeits the bond to the buyer by failing to deliver.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ReverseSupplyTender {
    IERC20 public immutable goods;
    address public immutable buyer;
    uint256 public immutable quantity;
    uint256 public budget;
    uint256 public bond;
    uint256 public best;
    uint256 public bidsEnd;
    address public supplier;
    bool public done;
    uint256 public warehouse;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 g, uint256 q) {
        require(q > 0, "zero lot");
        goods = g; buyer = msg.sender; quantity = q;
    }

    function open() external payable lock {
        require(msg.sender == buyer && bidsEnd == 0 && msg.value >= 100, "cannot open");
        budget = msg.value; best = msg.value; bond = msg.value / 2;
        bidsEnd = block.timestamp + 3 days;
    }

    function bid(uint256 price) external payable lock {
        require(block.timestamp < bidsEnd && msg.value == bond, "bid refused");
        require(price > 0 && price <= best * 99 / 100, "undercut by 1%");
        if (supplier != address(0)) owed[supplier] += bond;
        supplier = msg.sender; best = price;
    }

    function deliver() external lock {
        require(msg.sender == supplier && !done, "not supplier");
        require(block.timestamp >= bidsEnd && block.timestamp < bidsEnd + 5 days, "wrong time");
        done = true; warehouse = quantity;
        _pull(goods, quantity);
        owed[supplier] += best + bond;
        owed[buyer] += budget - best;
    }

    function fail() external lock {
        require(bidsEnd != 0 && !done && block.timestamp >= bidsEnd + 5 days, "cannot fail");
        done = true;
        owed[buyer] += budget + (supplier == address(0) ? 0 : bond);
    }

    function takeGoods() external lock {
        require(msg.sender == buyer, "not buyer");
        uint256 amount = warehouse;
        warehouse = 0;
        _push(goods, buyer, amount);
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
