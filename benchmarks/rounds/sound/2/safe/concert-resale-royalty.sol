// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Concert tickets with capped resale. A reseller may gain up to 50% over face value
// and loses a 10% royalty on each resale to the artist.
contract ConcertResaleRoyalty {
    IERC20 public immutable token;
    address public immutable artist;
    uint256 public immutable face;
    uint256 public immutable seats;
    uint256 public immutable showtime;
    mapping(uint256 => address) public holder;
    mapping(uint256 => uint256) public asking;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, uint128 face_, uint32 seats_, uint256 showtime_) {
        require(face_ > 0 && seats_ > 0 && showtime_ > block.timestamp, "bad show");
        token = token_;
        artist = msg.sender;
        face = face_;
        seats = seats_;
        showtime = showtime_;
    }

    function buyNew(uint256 seat) external nonReentrant {
        require(block.timestamp < showtime && seat < seats && holder[seat] == address(0), "unavailable");
        holder[seat] = msg.sender;
        credit[artist] += face;
        _pull(token, face);
    }

    // A price of zero withdraws the listing.
    function list(uint256 seat, uint256 price) external nonReentrant {
        require(msg.sender == holder[seat], "not holder");
        require(price <= face * 3 / 2, "above cap");
        asking[seat] = price;
    }

    function buyResale(uint256 seat, uint256 maxPrice) external nonReentrant {
        uint256 price = asking[seat];
        require(block.timestamp < showtime && price > 0 && price <= maxPrice, "unavailable");
        credit[artist] += price / 10;
        credit[holder[seat]] += price - price / 10;
        holder[seat] = msg.sender;
        asking[seat] = 0;
        _pull(token, price);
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
