// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Fixed-price token sale with pro-rata allocation. Buyers gain tokens at the set price;
// when demand exceeds the cap they lose a 1% fee on the refunded excess to the issuer.
contract OversubscribedTokenSale {
    IERC20 public immutable token;
    address public immutable issuer;
    uint256 public supply;
    uint256 public cap;
    uint256 public endsAt;
    uint256 public committed;
    bool public issuerPaid;
    mapping(address => uint256) public commitment;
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
        issuer = msg.sender;
    }

    function open(uint128 supply_, uint96 cap_) external nonReentrant {
        require(msg.sender == issuer && endsAt == 0 && supply_ > 0 && cap_ > 0, "cannot open");
        supply = supply_;
        cap = cap_;
        endsAt = block.timestamp + 5 days;
        _pull(token, supply_);
    }

    function commit() external payable nonReentrant {
        require(block.timestamp < endsAt && msg.value > 0, "cannot commit");
        commitment[msg.sender] += msg.value;
        committed += msg.value;
    }

    function claim() external nonReentrant {
        uint256 paid = commitment[msg.sender];
        require(block.timestamp >= endsAt && paid > 0, "nothing to claim");
        commitment[msg.sender] = 0;
        if (committed > cap) {
            uint256 excess = paid * (committed - cap) / committed;
            credit[issuer] += excess / 100;
            credit[msg.sender] += excess - excess / 100;
        }
        _push(token, msg.sender, supply * paid / (committed > cap ? committed : cap));
    }

    function finalise() external nonReentrant {
        require(msg.sender == issuer && endsAt != 0 && block.timestamp >= endsAt && !issuerPaid, "cannot finalise");
        issuerPaid = true;
        uint256 raised = committed < cap ? committed : cap;
        credit[issuer] += raised;
        _push(token, issuer, supply * (cap - raised) / cap);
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
