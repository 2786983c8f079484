// SPDX-License-Identifier: MIT
// Two named parties margin a swap on a freight index fixed by an agreed publisher. One side's gain is
// the other's loss, capped at the margin. With no fixing in time, both margins are returned.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CappedFreightSwap {
    IERC20 public immutable token;
    address public immutable long;
    address public immutable short;
    address public immutable publisher;
    uint256 public immutable margin;
    uint256 public immutable strike;
    uint256 public immutable fundBy;
    uint256 public immutable fixingDate;
    bool public fixedOnce;
    mapping(address => uint256) public equity;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, address other, address p, uint256 m, uint256 k) {
        require(other != address(0) && other != msg.sender && p != address(0) && m > 0 && k > 0, "bad terms");
        token = t; long = msg.sender; short = other; publisher = p; margin = m; strike = k;
        fundBy = block.timestamp + 1 days;
        fixingDate = block.timestamp + 90 days;
    }

    function live() public view returns (bool) {
        return !fixedOnce && equity[long] > 0 && equity[short] > 0 && block.timestamp < fixingDate + 7 days;
    }

    function post() external lock {
        require(msg.sender == long || msg.sender == short, "not a party");
        require(block.timestamp < fundBy && equity[msg.sender] == 0, "cannot post");
        equity[msg.sender] = margin;
        _pull(token, margin);
    }

    function fix(uint256 index) external lock {
        require(msg.sender == publisher && live() && block.timestamp >= fixingDate, "cannot fix");
        fixedOnce = true;
        uint256 toLong = index >= 2 * strike ? 2 * margin : margin * index / strike;
        equity[long] = toLong;
        equity[short] = 2 * margin - toLong;
    }

    function collect() external lock {
        require(!live(), "swap is live");
        uint256 amount = equity[msg.sender];
        equity[msg.sender] = 0;
        _push(token, msg.sender, amount);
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
