// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Prefunded invoices that pay out at a later date. A supplier who wants cash now sells at a
// discount and loses it on purpose; the outside financier gains it at maturity.
contract EscrowedInvoiceDiscounting {
    struct Invoice { address holder; uint256 face; uint256 dueAt; uint256 ask; }

    IERC20 public immutable token;
    uint256 public count;
    mapping(uint256 => Invoice) public invoices;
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

    function issue(address supplier, uint256 face, uint256 dueAt) external nonReentrant returns (uint256 id) {
        require(supplier != address(0) && face > 0, "bad invoice");
        require(dueAt > block.timestamp && dueAt <= block.timestamp + 365 days, "bad date");
        id = ++count;
        invoices[id] = Invoice(supplier, face, dueAt, 0);
        _pull(token, face);
    }

    // An ask of zero takes the invoice off the market.
    function offer(uint256 id, uint256 ask) external nonReentrant {
        Invoice storage v = invoices[id];
        require(msg.sender == v.holder && ask <= v.face, "bad offer");
        v.ask = ask;
    }

    function purchase(uint256 id, uint256 maxPrice) external nonReentrant {
        Invoice storage v = invoices[id];
        uint256 price = v.ask;
        require(price > 0 && price <= maxPrice && block.timestamp < v.dueAt, "not for sale");
        credit[v.holder] += price;
        v.holder = msg.sender;
        v.ask = 0;
        _pull(token, price);
    }

    function mature(uint256 id) external nonReentrant {
        Invoice memory v = invoices[id];
        require(v.face > 0 && block.timestamp >= v.dueAt, "not due");
        delete invoices[id];
        credit[v.holder] += v.face;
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
