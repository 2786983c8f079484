// SPDX-License-Identifier: MIT
// Peer-to-peer pawn loans of ether against tokens, with no oracle.
// A borrower who misses the date forfeits the whole pledge to the lender, however much it is worth.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TokenPawnCounter {
    struct Pawn { address borrower; address lender; uint256 pledge; uint256 loan; uint256 payback; uint256 due; }
    IERC20 public immutable token;
    Pawn[] public pawns;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; }

    function request(uint256 pledge, uint256 loan, uint256 payback) external lock returns (uint256) {
        require(pledge > 0 && loan > 0 && payback >= loan, "bad terms");
        pawns.push(Pawn(msg.sender, address(0), pledge, loan, payback, 0));
        _pull(token, pledge);
        return pawns.length - 1;
    }

    function lend(uint256 id) external payable lock {
        Pawn storage p = pawns[id];
        require(p.pledge > 0 && p.lender == address(0) && msg.value == p.loan, "cannot lend");
        p.lender = msg.sender;
        p.due = block.timestamp + 30 days;
        owed[p.borrower] += msg.value;
    }

    function redeem(uint256 id) external payable lock {
        Pawn memory p = pawns[id];
        require(msg.sender == p.borrower, "not borrower");
        if (p.lender == address(0)) {
            require(msg.value == 0, "nothing due");
        } else {
            require(block.timestamp <= p.due && msg.value == p.payback, "late or wrong sum");
            owed[p.lender] += msg.value;
        }
        delete pawns[id];
        _push(token, msg.sender, p.pledge);
    }

    function foreclose(uint256 id) external lock {
        Pawn memory p = pawns[id];
        require(msg.sender == p.lender && block.timestamp > p.due, "cannot foreclose");
        delete pawns[id];
        _push(token, msg.sender, p.pledge);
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
