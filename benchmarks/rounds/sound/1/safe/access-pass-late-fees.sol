// SPDX-License-Identifier: MIT
// A library rents out one access-pass token against an ether deposit. A week costs 2% of the deposit,
// each started late day 7% more, and after 14 late days the deposit is forfeit and the pass is sold.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract AccessPassLateFees {
    IERC20 public immutable pass;
    address public immutable librarian;
    uint256 public immutable unit;
    uint256 public immutable deposit;
    uint256 public shelf;
    mapping(address => uint256) public dueAt;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 p, uint256 u, uint256 d) {
        require(u > 0 && d >= 100, "bad terms");
        pass = p; librarian = msg.sender; unit = u; deposit = d;
    }

    function setShelf(uint256 count) external lock {
        require(msg.sender == librarian, "not librarian");
        uint256 old = shelf;
        shelf = count;
        if (count > old) _pull(pass, (count - old) * unit);
        else _push(pass, librarian, (old - count) * unit);
    }

    function borrow() external payable lock {
        require(shelf > 0 && msg.value == deposit && dueAt[msg.sender] == 0, "cannot borrow");
        shelf--;
        dueAt[msg.sender] = block.timestamp + 7 days;
        _push(pass, msg.sender, unit);
    }

    function giveBack(uint256 maxFee) external lock {
        uint256 due = dueAt[msg.sender];
        require(due != 0 && block.timestamp <= due + 14 days, "no live loan");
        uint256 late = block.timestamp > due ? (block.timestamp - due + 1 days - 1) / 1 days : 0;
        uint256 fee = deposit * (2 + 7 * late) / 100;
        require(fee <= maxFee, "fee too high");
        delete dueAt[msg.sender];
        shelf++;
        _pull(pass, unit);
        owed[librarian] += fee;
        owed[msg.sender] += deposit - fee;
    }

    function writeOff(address reader) external lock {
        require(dueAt[reader] != 0 && block.timestamp > dueAt[reader] + 14 days, "not lost");
        delete dueAt[reader];
        owed[librarian] += deposit;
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
