// SPDX-License-Identifier: MIT
// An underwriter escrows ether and sells growers the right to sell crop tokens at a floor price.
// The underwriter loses when prices fall; growers lose their premium when they do not.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract HarvestFloorPuts {
    IERC20 public immutable crop;
    address public immutable underwriter;
    uint256 public immutable lotSize;
    uint256 public immutable floor;
    uint256 public immutable premium;
    uint256 public immutable salesEnd;
    uint256 public immutable expiry;
    uint256 public backing;
    uint256 public unsold;
    uint256 public delivered;
    mapping(address => uint256) public puts;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 c, uint256 lot, uint256 f, uint256 p) {
        require(lot > 0 && p > 0 && f > p, "bad terms");
        crop = c; underwriter = msg.sender; lotSize = lot; floor = f; premium = p;
        salesEnd = block.timestamp + 7 days;
        expiry = block.timestamp + 180 days;
    }

    function back(uint256 lots) external payable lock {
        require(msg.sender == underwriter && block.timestamp < salesEnd && msg.value == lots * floor, "cannot back");
        backing += msg.value;
        unsold += lots;
    }

    function buy(uint256 lots) external payable lock {
        require(block.timestamp < salesEnd && lots <= unsold && msg.value == lots * premium, "cannot buy");
        unsold -= lots;
        puts[msg.sender] += lots;
        owed[underwriter] += msg.value;
    }

    function exercise(uint256 lots) external lock {
        require(block.timestamp < expiry && lots > 0, "cannot exercise");
        puts[msg.sender] -= lots;
        backing -= lots * floor;
        delivered += lots * lotSize;
        _pull(crop, lots * lotSize);
        owed[msg.sender] += lots * floor;
    }

    function expire() external lock {
        require(block.timestamp >= expiry, "live");
        owed[underwriter] += backing;
        backing = 0;
    }

    function takeCrop() external lock {
        require(msg.sender == underwriter, "not underwriter");
        uint256 amount = delivered;
        delivered = 0;
        _push(crop, underwriter, amount);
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
