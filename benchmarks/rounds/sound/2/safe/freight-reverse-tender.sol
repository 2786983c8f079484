// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Reverse auction for a freight job among vetted carriers. The lowest bidder gains the fare when
// the neutral depot confirms delivery, or forfeits a performance bond to the shipper if it is late.
contract FreightReverseTender {
    IERC20 public immutable token;
    address public immutable shipper;
    address public immutable depot;
    uint256 public budget;
    uint256 public bond;
    uint256 public biddingEnds;
    uint256 public fare;
    address public carrier;
    bool public closed;
    mapping(address => bool) public vetted;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address depot_, address[] memory carriers) {
        require(depot_ != address(0) && depot_ != msg.sender, "bad depot");
        token = token_;
        shipper = msg.sender;
        depot = depot_;
        for (uint256 i; i < carriers.length; i++) vetted[carriers[i]] = true;
    }

    function open(uint256 budget_) external nonReentrant {
        require(msg.sender == shipper && budget == 0 && budget_ >= 100, "cannot open");
        budget = budget_;
        fare = budget_;
        bond = budget_ / 5;
        biddingEnds = block.timestamp + 3 days;
        _pull(token, budget_);
    }

    function bid(uint256 price) external nonReentrant {
        require(vetted[msg.sender] && block.timestamp < biddingEnds, "cannot bid");
        require(price > 0 && price * 100 <= fare * 99, "not low enough");
        if (carrier != address(0)) credit[carrier] += bond;
        carrier = msg.sender;
        fare = price;
        _pull(token, bond);
    }

    function confirmDelivery() external nonReentrant {
        require(msg.sender == depot && carrier != address(0) && !closed, "cannot confirm");
        require(block.timestamp >= biddingEnds && block.timestamp < biddingEnds + 21 days, "outside window");
        closed = true;
        credit[carrier] += fare + bond;
        credit[shipper] += budget - fare;
    }

    function lapse() external nonReentrant {
        require(budget > 0 && !closed, "nothing open");
        bool awarded = carrier != address(0);
        require(block.timestamp >= biddingEnds + (awarded ? 21 days : 0), "too early");
        closed = true;
        credit[shipper] += budget + (awarded ? bond : 0);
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
