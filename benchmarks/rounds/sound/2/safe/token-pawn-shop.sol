// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Pawn loans of ether against tokens. The lender gains fixed interest, or the whole pledge
// if the borrower misses the due date, however much more than the loan it is worth.
contract TokenPawnShop {
    struct Ticket {
        address borrower;
        address lender;
        uint256 pledge;
        uint256 principal;
        uint256 repayment;
        uint256 term;
        uint256 dueAt;
    }

    IERC20 public immutable token;
    uint256 public count;
    mapping(uint256 => Ticket) public tickets;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function pawn(uint256 pledge, uint128 principal, uint128 repayment, uint32 term) external nonReentrant returns (uint256 id) {
        require(pledge > 0 && principal > 0 && repayment >= principal && term >= 1 days, "bad terms");
        id = ++count;
        tickets[id] = Ticket(msg.sender, address(0), pledge, principal, repayment, term, 0);
        _pull(token, pledge);
    }

    function lend(uint256 id) external payable nonReentrant {
        Ticket storage t = tickets[id];
        require(t.pledge > 0 && t.lender == address(0) && msg.value == t.principal, "cannot lend");
        t.lender = msg.sender;
        t.dueAt = block.timestamp + t.term;
        credit[t.borrower] += msg.value;
    }

    function redeem(uint256 id) external payable nonReentrant {
        Ticket memory t = tickets[id];
        require(msg.sender == t.borrower, "not borrower");
        delete tickets[id];
        if (t.lender == address(0)) {
            require(msg.value == 0, "nothing owed");
        } else {
            require(block.timestamp <= t.dueAt && msg.value == t.repayment, "late or short");
            credit[t.lender] += msg.value;
        }
        _push(token, msg.sender, t.pledge);
    }

    function seize(uint256 id) external nonReentrant {
        Ticket memory t = tickets[id];
        require(msg.sender == t.lender && block.timestamp > t.dueAt, "cannot seize");
        delete tickets[id];
        _push(token, msg.sender, t.pledge);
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
