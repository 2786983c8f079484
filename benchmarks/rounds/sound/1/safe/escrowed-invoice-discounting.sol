// SPDX-License-Identifier: MIT
// A customer escrows an invoice payable at a later date. The payee may sell it early at a discount:
// the payee loses the discount and the outside buyer gains it at maturity.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract EscrowedInvoiceDiscounting {
    struct Invoice { address payee; uint256 face; uint256 due; uint256 ask; }
    IERC20 public immutable token;
    Invoice[] public invoices;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; }

    function issue(address payee, uint256 face, uint256 term) external lock returns (uint256) {
        require(payee != address(0) && face > 0 && term <= 180 days, "bad invoice");
        invoices.push(Invoice(payee, face, block.timestamp + term, 0));
        _pull(token, face);
        return invoices.length - 1;
    }

    function offer(uint256 id, uint256 ask) external lock {
        require(msg.sender == invoices[id].payee && ask <= invoices[id].face, "cannot offer");
        invoices[id].ask = ask;
    }

    function purchase(uint256 id, uint256 maxPrice) external lock {
        Invoice storage v = invoices[id];
        uint256 price = v.ask;
        require(price > 0 && price <= maxPrice && block.timestamp < v.due, "not for sale");
        credit[v.payee] += price;
        v.payee = msg.sender;
        v.ask = 0;
        _pull(token, price);
    }

    function mature(uint256 id) external lock {
        Invoice memory v = invoices[id];
        require(v.face > 0 && block.timestamp >= v.due, "not due");
        delete invoices[id];
        credit[v.payee] += v.face;
    }

    function collect() external lock {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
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
