// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IERC20Metadata {
    function decimals() external view returns (uint8);
}

contract CallDesk {
    using SafeERC20 for IERC20;

    struct Option {
        address writer;
        address holder;
        IERC20 underlying;
        uint256 amount;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
    }

    IERC20 public immutable quote;
    uint256 public immutable quoteUnit;
    address public immutable curator;
    uint256 public optionCount;
    mapping(IERC20 => uint256) public unitOf;
    mapping(uint256 => Option) public options;
    mapping(address => uint256) public earnings;

    event Written(uint256 indexed id, address indexed writer);
    event Exercised(uint256 indexed id, uint256 cost);

    constructor(IERC20 quote_) {
        quote = quote_;
        quoteUnit = 10 ** IERC20Metadata(address(quote_)).decimals();
        curator = msg.sender;
    }

    function listAsset(IERC20 asset) external {
        require(msg.sender == curator, "not curator");
        uint8 dec = IERC20Metadata(address(asset)).decimals();
        require(dec >= 6 && dec <= 18, "unsupported decimals");
        unitOf[asset] = 10 ** dec;
    }

    /// @param strike Price of one whole underlying token in whole quote tokens, scaled by 1e18.
    function write(IERC20 underlying, uint256 amount, uint256 strike, uint256 premium, uint256 expiry)
        external
        returns (uint256 id)
    {
        require(unitOf[underlying] != 0, "not listed");
        require(amount >= unitOf[underlying] / 1000 && strike > 0, "bad terms");
        require(expiry > block.timestamp, "bad expiry");
        id = ++optionCount;
        options[id] = Option(msg.sender, address(0), underlying, amount, strike, premium, expiry);
        underlying.safeTransferFrom(msg.sender, address(this), amount);
        emit Written(id, msg.sender);
    }

    function buy(uint256 id) external {
        Option storage o = options[id];
        require(o.holder == address(0) && block.timestamp < o.expiry, "unavailable");
        o.holder = msg.sender;
        earnings[o.writer] += o.premium;
        quote.safeTransferFrom(msg.sender, address(this), o.premium);
    }

    function strikeCost(uint256 id) public view returns (uint256) {
        Option storage o = options[id];
        uint256 scale = 1e18 * 1e18;
        return (o.amount * o.strike * quoteUnit + scale - 1) / scale;
    }

    function exercise(uint256 id) external {
        Option memory o = options[id];
        require(o.holder == msg.sender, "not holder");
        require(block.timestamp < o.expiry, "expired");
        uint256 cost = strikeCost(id);
        delete options[id];
        earnings[o.writer] += cost;
        quote.safeTransferFrom(msg.sender, address(this), cost);
        o.underlying.safeTransfer(msg.sender, o.amount);
        emit Exercised(id, cost);
    }

    function reclaim(uint256 id) external {
        Option memory o = options[id];
        require(o.writer == msg.sender, "not writer");
        require(o.holder == address(0) || block.timestamp >= o.expiry, "option live");
        delete options[id];
        o.underlying.safeTransfer(msg.sender, o.amount);
    }

    function collect() external {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }
}
