// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Physically settled, fully collateralised American calls, transferable by their holder.
contract CallDesk {
    using SafeERC20 for IERC20;

    struct Option {
        address writer;
        address holder;
        uint256 size;
        uint256 strikeTotal;
        uint256 expiry;
        uint256 ask;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;

    uint256 public optionCount;
    mapping(uint256 => Option) public options;
    mapping(uint256 => address) public approved;
    mapping(address => uint256) public proceeds;

    event Moved(uint256 indexed id, address indexed from, address indexed to);

    constructor(IERC20 underlying_, IERC20 quote_) {
        underlying = underlying_;
        quote = quote_;
    }

    modifier onlyHolder(uint256 id) {
        require(options[id].holder == msg.sender, "holder");
        _;
    }

    function write(uint256 size, uint256 strikeTotal, uint256 expiry) external returns (uint256 id) {
        require(size > 0 && strikeTotal > 0 && expiry > block.timestamp, "terms");
        underlying.safeTransferFrom(msg.sender, address(this), size);
        id = ++optionCount;
        options[id] = Option(msg.sender, msg.sender, size, strikeTotal, expiry, 0);
    }

    function approve(uint256 id, address operator) external onlyHolder(id) {
        approved[id] = operator;
    }

    function setAsk(uint256 id, uint256 ask) external onlyHolder(id) {
        options[id].ask = ask;
    }

    function transfer(uint256 id, address to) external {
        Option storage o = options[id];
        require(msg.sender == o.holder || msg.sender == approved[id], "auth");
        require(to != address(0), "recipient");
        delete approved[id];
        _move(id, to);
    }

    function buy(uint256 id, uint256 maxPrice) external {
        Option storage o = options[id];
        uint256 price = o.ask;
        require(price > 0 && price <= maxPrice, "price");
        require(block.timestamp < o.expiry, "expired");
        proceeds[o.holder] += price;
        _move(id, msg.sender);
        quote.safeTransferFrom(msg.sender, address(this), price);
    }

    function exercise(uint256 id) external onlyHolder(id) {
        Option memory o = options[id];
        require(block.timestamp < o.expiry, "expired");
        _burn(id);
        proceeds[o.writer] += o.strikeTotal;
        quote.safeTransferFrom(msg.sender, address(this), o.strikeTotal);
        underlying.safeTransfer(msg.sender, o.size);
    }

    function reclaim(uint256 id) external {
        Option memory o = options[id];
        require(msg.sender == o.writer, "writer");
        require(block.timestamp >= o.expiry || o.holder == o.writer, "outstanding");
        _burn(id);
        underlying.safeTransfer(msg.sender, o.size);
    }

    function withdraw() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }

    function _move(uint256 id, address to) internal {
        Option storage o = options[id];
        emit Moved(id, o.holder, to);
        o.holder = to;
        o.ask = 0;
    }

    function _burn(uint256 id) internal {
        delete options[id];
        delete approved[id];
    }
}
