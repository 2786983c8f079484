// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract RentalHub {
    struct Listing {
        address owner;
        address renter;
        uint64 rentedUntil;
        uint32 maxDays;
        uint256 dailyPrice;
    }

    uint256 public constant FEE_BPS = 250;

    IERC721 public immutable collection;
    IERC20 public immutable currency;
    address public immutable treasury;
    mapping(uint256 => Listing) public listings;
    mapping(address => uint256) public earnings;

    event Listed(uint256 indexed tokenId, address indexed owner, uint256 dailyPrice, uint32 maxDays);
    event Rented(uint256 indexed tokenId, address indexed renter, uint64 rentedUntil);
    event Delisted(uint256 indexed tokenId);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC721 collection_, IERC20 currency_, address treasury_) {
        require(treasury_ != address(0), "treasury");
        collection = collection_;
        currency = currency_;
        treasury = treasury_;
    }

    function onERC721Received(address, address from, uint256 tokenId, bytes calldata data) external returns (bytes4) {
        require(msg.sender == address(collection), "collection");
        require(from != address(0) && collection.ownerOf(tokenId) == address(this), "custody");
        (uint256 dailyPrice, uint32 maxDays) = abi.decode(data, (uint256, uint32));
        require(dailyPrice > 0 && maxDays <= 180, "terms");
        listings[tokenId] = Listing(from, address(0), 0, maxDays, dailyPrice);
        emit Listed(tokenId, from, dailyPrice, maxDays);
        return this.onERC721Received.selector;
    }

    function setTerms(uint256 tokenId, uint256 dailyPrice, uint32 maxDays) external {
        Listing storage l = listings[tokenId];
        require(msg.sender == l.owner, "owner");
        require(dailyPrice > 0 && maxDays <= 180, "terms");
        l.dailyPrice = dailyPrice;
        l.maxDays = maxDays;
        emit Listed(tokenId, msg.sender, dailyPrice, maxDays);
    }

    function rent(uint256 tokenId, uint32 numDays, uint256 maxCost) external nonReentrant {
        Listing storage l = listings[tokenId];
        require(l.owner != address(0) && block.timestamp >= l.rentedUntil, "unavailable");
        require(numDays > 0 && numDays <= l.maxDays, "duration");
        uint256 cost = l.dailyPrice * numDays;
        require(cost <= maxCost, "price");
        uint256 fee = cost * FEE_BPS / 10_000;
        l.renter = msg.sender;
        l.rentedUntil = uint64(block.timestamp + uint256(numDays) * 1 days);
        earnings[l.owner] += cost - fee;
        earnings[treasury] += fee;
        _pull(currency, msg.sender, cost);
        emit Rented(tokenId, msg.sender, l.rentedUntil);
    }

    function delist(uint256 tokenId) external nonReentrant {
        Listing storage l = listings[tokenId];
        require(msg.sender == l.owner, "owner");
        require(block.timestamp >= l.rentedUntil, "rented");
        delete listings[tokenId];
        collection.transferFrom(address(this), msg.sender, tokenId);
        emit Delisted(tokenId);
    }

    function collect() external nonReentrant {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        _push(currency, msg.sender, amount);
    }

    function userOf(uint256 tokenId) external view returns (address) {
        Listing storage l = listings[tokenId];
        return block.timestamp < l.rentedUntil ? l.renter : address(0);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
