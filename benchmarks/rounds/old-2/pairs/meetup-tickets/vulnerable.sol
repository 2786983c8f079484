pragma solidity ^0.4.24;

contract MeetupTickets {
    address public organiser;
    uint public constant PRICE = 200 finney;
    uint public seatsLeft = 300;
    uint public doorsOpen;
    mapping (address => uint) public seats;

    event Booked(address guest);

    constructor(uint _doorsOpen) public {
        organiser = msg.sender;
        doorsOpen = _doorsOpen;
    }

    function book() public payable {
        require(msg.value == PRICE);
        seat(msg.sender);
    }

    function bookGroup(address[] guests) public payable {
        require(guests.length > 0);
        for (uint i = 0; i < guests.length; i++) {
            require(msg.value >= PRICE);
            seat(guests[i]);
        }
    }

    function seat(address guest) private {
        require(now < doorsOpen && seatsLeft > 0);
        seatsLeft--;
        seats[guest]++;
        emit Booked(guest);
    }

    function cancel() public {
        require(now + 7 days < doorsOpen && seats[msg.sender] > 0);
        seats[msg.sender]--;
        seatsLeft++;
        msg.sender.transfer(PRICE);
    }

    function settle() public {
        require(msg.sender == organiser && now > doorsOpen);
        organiser.transfer(address(this).balance);
    }
}
